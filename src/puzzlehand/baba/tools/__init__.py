"""The tools that only Baba has."""
