"""Baba positions and their changes as text, for an agent to read, and as JSON."""
