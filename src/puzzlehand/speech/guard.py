"""Telling an agent's private planning from the commentary that an audience wants to hear."""

import re

_LONG_TEXT = 90
_CHINESE = (
    *("当前思路", "计划", "让我", "也许", "复杂", "重新思考"),
    *("重新规划", "推理", "考虑", "我需要先", "我决定"),
)
_ENGLISH = (
    r"current (?:thinking|idea|approach)",
    r"(?:my|new|current|I) plan|the plan is|plan(?=:)",
    r"let me(?! know)|let's think",
    r"maybe",
    r"perhaps",
    r"(?:this|it)(?: is|'s| looks| gets| is getting)(?: \w+)? (?:complex|complicated)",
    r"re-?think|think again",
    r"re-?plan",
    r"my reasoning|reason (?:about|through)",
    r"(?:re)?consider",
    r"I (?:first )?need to",
    r"I(?:'ve| have)? decided?",
)
_MARKER = re.compile(
    "|".join([*(f"({word})" for word in _CHINESE), *(rf"\b({words})\b" for words in _ENGLISH)]),
    re.IGNORECASE | re.ASCII,
)


def planning_markers(text: str) -> list[str]:
    """The phrases that make this text planning: two kinds of them, or one in a long text."""
    plain = text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    markers = {match.lastindex: match[0] for match in _MARKER.finditer(plain)}
    needed = 1 if len(text) > _LONG_TEXT else 2
    return list(markers.values()) if len(markers) >= needed else []
