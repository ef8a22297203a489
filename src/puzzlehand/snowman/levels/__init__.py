"""Reading and writing rooms: bare grids, our text format, and the real game's files."""
