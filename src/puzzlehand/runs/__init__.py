"""Runs: the journal, what derives from it, and the session that writes it."""
