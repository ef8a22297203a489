"""A whole world of Baba Is You: its maps, what a win unlocks, and what is remembered."""
