"""Baba level files: the game's own, JSON boards, and our text format."""
