"""The real Snowman game: read from its save, and played by real keys."""
