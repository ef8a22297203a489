"""Baba packs: the built-in ones, whose folders lie here, and folders of level files."""
