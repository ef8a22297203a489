"""The agent clients that the bench has a recipe for, one a module."""

from puzzlehand.bench.agents.clients import claude, codex, gemini, opencode
from puzzlehand.bench.agents.clients.recipe import Recipe

RECIPES: dict[str, Recipe] = {
    "claude": claude.RECIPE,
    "codex": codex.RECIPE,
    "opencode": opencode.RECIPE,
    "gemini": gemini.RECIPE,
}
