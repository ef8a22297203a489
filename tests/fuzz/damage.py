"""Strategies that spoil a good file a little, so that a reader gets far before the fault."""

import copy
import re

from hypothesis import strategies as st

NUMBERS = st.integers(-2, 9) | st.sampled_from([255, 258, 2**31, -(2**31) - 1, 2**63, 10**30])
_ODD_WORDS = ["", " ", ".", "..", "\0", "\n", "a" * 300, "9" * 5000, "1e999", "nan", "²", "٣", "İ"]
_ODD_WORDS += ["text_", "text_text", "level", "empty", "all", "not baba", "-1", "游戏", "{0}", "%s"]
WORDS = st.sampled_from(_ODD_WORDS) | st.text(max_size=4)
VALUES = NUMBERS | WORDS | st.sampled_from([None, True, 0.5, 1e308, [], {}, [[]], [0, 0], {"x": 1}])


@st.composite
def damaged(draw, text):
    """With a few of its words and signs dropped, repeated or replaced."""
    tokens = re.findall(r"\w+|\W", text)
    places = st.integers(0, len(tokens) - 1)
    for _ in range(draw(st.integers(1, 3))):
        tokens[draw(places)] = draw(WORDS | NUMBERS.map(str) | places.map(tokens.__getitem__))
    return "".join(tokens)


@st.composite
def damaged_json(draw, document):
    """Still JSON, with a few of its values dropped or replaced."""
    document = copy.deepcopy(document)
    for _ in range(draw(st.integers(1, 2))):
        places = list(_places(document))
        holder, key = places[draw(st.integers(0, len(places) - 1))]
        alike = [other[at] for other, at in places if type(other[at]) is type(holder[key])]
        of_its_type = {int: NUMBERS, str: WORDS}.get(type(holder[key]), VALUES)
        holder[key] = copy.deepcopy(draw(of_its_type | st.sampled_from(alike) | VALUES))
        if holder[key] is None and len(places) > 1 and draw(st.booleans()):
            del holder[key]
    return document


def _places(value):
    keys = (
        range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
    )
    for key in keys:
        yield value, key
        yield from _places(value[key])
