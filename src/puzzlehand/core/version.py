VERSION = "0.2.0"

TOOLS_VERSION = 2
"""Rises when the prompt, the tools or their replies change enough to change a score."""
