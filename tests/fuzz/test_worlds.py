"""Whatever is played in whatever world, a new process finds the same, and the run verifies."""

import shutil

from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlehand.baba.plugin import BABA
from puzzlehand.runs.levels import Levels
from puzzlehand.runs.verify import verify
from tests.baba.campaign.worlds import WIN, becomes, write_world
from tests.playing import Agent

_STEMS = st.sampled_from(["top", "sub", "a", "b", "c", "gone"])
_CELLS = st.one_of(
    _STEMS.map("@{}".format),
    _STEMS.map("rock@{}".format),
    st.sampled_from([".", "-", "=", "-[wins=1]", "=[clears=1]", "baba", "flag", "cursor"]),
)
_RULES = st.tuples(
    st.sampled_from(["BABA", "ROCK", "LEVEL", "CURSOR", "FLAG", "LINE"]),
    st.just("IS"),
    st.sampled_from(["YOU", "WIN", "LEVEL", "ROCK", "PUSH", "MOVE", "END", "DONE", "WEAK"]),
)
_LEVELS = st.sampled_from(
    [WIN, f"then: sub\n{WIN}", *map(becomes, ["IS ROCK", "IS BABA", "IS END", "IS REVERT"])]
)
_KEYS = st.sampled_from(["right", "right", "enter", "enter", "left", "down", "wait", "undo"])
_CALLS = st.one_of(
    st.lists(_KEYS, min_size=1, max_size=4).map(lambda keys: ("try_moves", {"moves": keys})),
    _STEMS.map(lambda stem: ("navigate_next", {"target": stem})),
    st.sampled_from(["navigate_next", "return_to_map", "restart_level", "suggest_next_action"]).map(
        lambda tool: (tool, {})
    ),
)


@st.composite
def maps(draw):
    first = draw(_STEMS)
    rows = [[f"cursor+@{first}", draw(_CELLS), draw(_CELLS)], [draw(_CELLS) for _ in range(3)]]
    rows += draw(st.lists(_RULES, max_size=2))
    fields = draw(st.sampled_from(["", "clear: 1\n", "then: sub\n", "then: <win>\n"]))
    return f"open: {first}\nwords: rock baba\n{fields}" + "\n".join(map(" ".join, rows))


@settings(max_examples=25)
@given(
    files=st.fixed_dictionaries({"top": maps(), "sub": maps()} | dict.fromkeys("abc", _LEVELS)),
    calls=st.lists(_CALLS, min_size=4, max_size=16),
)
def test_any_play_in_any_world(tmp_path, home, files, calls):
    shutil.rmtree(home, ignore_errors=True)
    pack = write_world(tmp_path / "world", **files)
    agent = Agent(pack=pack, campaign=True, assist="bare", run_id="one")
    for tool, arguments in calls:
        getattr(agent, tool)(**arguments)
    position = agent.snapshot() | {"meanings": None}  # those are told once
    (agent.run_folder() / "checkpoint.bin").unlink(missing_ok=True)
    assert Agent(run_id="one").snapshot() | {"meanings": None} == position
    verdict = verify(BABA, agent.run_folder(), Levels())
    assert (verdict.verify, verdict.score) == ("ok", agent.show_score().report)
