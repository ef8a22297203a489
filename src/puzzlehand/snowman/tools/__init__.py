"""Snowman's own tools. The rest are shared."""
