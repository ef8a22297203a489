"""The real game's `progress.json`, and the board that it stands for."""
