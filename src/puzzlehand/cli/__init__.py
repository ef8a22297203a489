"""The command line. It parses, calls a tool or a library function, and prints."""
