"""Making packs of new levels, for any game."""
