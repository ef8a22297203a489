"""The user's machine, whatever the game: Steam, processes, windows, keys and save files."""
