"""explain, which in Baba also takes the words to explain."""

import re
from typing import Annotated

import msgspec

from puzzlehand.baba.level import TEXT_PREFIX
from puzzlehand.baba.meanings import meaning_of
from puzzlehand.baba.tools.position import BabaCall
from puzzlehand.baba.vocabulary import OBJECTS
from puzzlehand.core.report import Report
from puzzlehand.tools import explaining
from puzzlehand.tools.definition import NoArguments, arg, tool


class ExplainArguments(msgspec.Struct):
    words: Annotated[str, arg("Only these, as fall,weak.", positional=True, commas=True)] = ""


@tool(read_only=True)
def explain(call: BabaCall, args: ExplainArguments) -> Report:
    """Show the primer, and what words mean."""
    words = [word.removeprefix(TEXT_PREFIX) for word in re.findall(r"\w+", args.words.lower())]
    if not words:
        return explaining.explain.run(call, NoArguments())
    return explaining.Explanation(meanings=dict(meaning_of(it) or _other(it) for it in words))


def _other(word: str) -> tuple[str, str]:
    if word in OBJECTS:
        return word.upper(), f"a noun: it names every {word}, and does nothing by itself"
    return word[:40].upper(), "not a word that puzzlehand knows; on a board it may be a noun"
