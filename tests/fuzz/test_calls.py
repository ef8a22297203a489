"""Any arguments that an agent can send get an answer or a message, and never a traceback."""

import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlehand.core.settings import Assist
from puzzlehand.registry import find_game
from puzzlehand.tools.dispatch import offered_tools
from puzzlehand.tools.parameters import all_parameters, parameters_of
from tests.fuzz.damage import NUMBERS, VALUES, WORDS, damaged
from tests.playing import JAM, Agent, write_pack

_MOVES = ["left,up*2", "right", "RRUWZ", "r,down,enter", "esc,down,enter", "undo,wait,restart"]
_OTHERS = ["flag is win", "rock is not push", "baba:+x", "rock#7@2,4", "text_is", "2,4", "01"]


def _phrases(examples):
    return st.sampled_from(examples) | st.sampled_from(examples).flatmap(damaged) | WORDS


def _values(parameter):
    if parameter.choices:
        return st.sampled_from(parameter.choices)
    if parameter.kind is str:
        text = _phrases(_MOVES if parameter.name == "moves" else _OTHERS)
        return st.lists(text, max_size=3) if parameter.repeated else text
    return {bool: st.booleans(), int: NUMBERS, float: st.floats() | NUMBERS}[parameter.kind]


@st.composite
def calls(draw, game):
    """Never with a path, which could lead out of the test's folder, nor in the background."""
    spec = find_game(game)
    tool = draw(st.sampled_from(offered_tools(spec, Assist.SOLVER)))
    own = parameters_of(tool.arguments)
    free = {
        name: each
        for name, each in all_parameters(spec, tool).items()
        if (name in own or name == "raw_json") and not each.usage.pinned and name != "background"
    }
    names = draw(st.sets(st.sampled_from(sorted(free)), max_size=4))
    names |= {name for name, each in free.items() if each.required}
    sent = {name: draw(_values(free[name])) for name in sorted(names)}
    if sent and draw(st.integers(0, 9)) == 9:
        sent[draw(st.sampled_from(sorted(sent)))] = draw(VALUES)
    return tool.name, sent | ({"seconds": 0.05} if "seconds" in own else {})


@pytest.mark.parametrize("game", ["baba", "snowman"])
@settings(max_examples=25)
@given(data=st.data(), assist=st.sampled_from(["solver", "guided"]))
def test_any_calls(game, tmp_path, home, data, assist):
    shutil.rmtree(home, ignore_errors=True)
    pack = write_pack(tmp_path / "pack", jam=JAM) if game == "baba" else "starter"
    agent = Agent(game, pack=pack, assist=assist, run_id="one")
    for tool, sent in data.draw(st.lists(calls(game), min_size=3, max_size=6)):
        assert getattr(agent, tool)(**sent).text.strip()
    assert agent.show_score().exit_code == 0
