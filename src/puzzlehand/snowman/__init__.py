"""A Good Snowman Is Hard To Build: its rules, files, views and tools."""
