"""Hop: a frog must reach the fly, over lily pads that sink behind it."""
