"""Searching for routes. The inner loops are in native/baba/search."""
