"""What can be said of a position. "Locked" and "unreachable" are said only when proved."""
