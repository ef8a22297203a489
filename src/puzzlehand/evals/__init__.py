"""Inspect AI tasks. They need the `inspect` extra."""

from importlib.util import find_spec

from puzzlehand.core.errors import MissingExtra

if find_spec("inspect_ai") is None:
    raise MissingExtra("The Inspect AI task", "inspect")
