"""Guess, act, check: expectations, their evaluation, and actions that can be resumed."""
