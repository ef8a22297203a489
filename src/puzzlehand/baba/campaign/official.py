"""What the game does for its own campaign alone, though no file says so."""

UNLINKED_ICONS = {"283level": "327level"}
"""On Meta, an icon that has no link leads to Whoa."""

LEAVES_TO_START = frozenset({"200level"})
"""With no map beneath it, ??? leads back to the first map."""
