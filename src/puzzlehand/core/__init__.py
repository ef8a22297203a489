"""What every layer shares: errors, limits, moves, files, and the shape of a game."""
