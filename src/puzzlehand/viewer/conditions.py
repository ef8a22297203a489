"""The conditions of a score in words, by name. One that is empty or false is left out.

A condition that the scorecard gains is shown with no more work here.
"""

from collections.abc import Mapping

import msgspec

from puzzlehand.runs.score import conditions
from puzzlehand.runs.scorecard import Scorecard
from puzzlehand.runs.state import RunState


def ranking_conditions(card: Scorecard) -> dict[str, str]:
    """What the entries of one table share."""
    terms, count = card.terms(), len(card.levels)
    part = f"{count} of {card.pack_size}" if count < card.pack_size else str(count)
    limits = _limits(terms.pop("max_steps"), terms.pop("max_seconds"))
    terms |= {
        "pack": card.conditions.pack,
        "levels_hash": terms["levels"],
        "levels": f"{part} {'level' if part == '1' else 'levels'}",
        "limits": limits,
    }
    return _in_words(terms)


def run_conditions(state: RunState) -> dict[str, str]:
    facts, trial = msgspec.structs.asdict(conditions(state)), state.header.trial
    facts |= {
        "run_id": None,
        "played_by": [release.version for release in facts["played_by"]],
        "limits": trial and _limits(trial.max_steps, trial.max_seconds),
    }
    return _in_words(facts)


def _limits(steps: object, seconds: object) -> str | None:
    return f"{steps} steps, {str(seconds).removesuffix('.0')} s" if steps else None


def _in_words(facts: Mapping[str, object]) -> dict[str, str]:
    words = {name.replace("_", " "): _word(value) for name, value in facts.items()}
    return {name: word for name, word in words.items() if word}


def _word(value: object) -> str:
    if value is None or isinstance(value, bool):
        return "yes" if value else ""
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)
