"""Fresh rooms with a proven par."""
