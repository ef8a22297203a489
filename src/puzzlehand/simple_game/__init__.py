"""A start for a new game: a spec that reads text levels, and shows a board as its units."""
