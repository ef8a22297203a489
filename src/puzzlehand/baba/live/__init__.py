"""The real Baba Is You: its installation, saves, mods and maps, and the `live` backend."""
