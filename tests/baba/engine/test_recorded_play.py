"""Solutions played on the real game, and traces of its rule logic, on levels and random boards."""

from functools import cache

import pytest

from puzzlehand.baba.traces import compare, read_traces
from tests.needs import shared_data

SIZES = {
    "solutions.jsonl": 357,
    "mechanics.jsonl.gz": 95,
    "campaign-traces.jsonl.gz": 726,
    "board-traces.jsonl.gz": 1422,
}
# docs/fidelity.md gives the cause of each.
KNOWN_MISSES = {"tier3-237": "board-traces.jsonl.gz"}


@cache
def traces_in(file):
    return read_traces(shared_data("baba-replays") / file)


def replay(traces):
    return compare(traces, shared_data("baba-install/Data/Worlds"))


@pytest.mark.parametrize(("file", "size"), SIZES.items())
def test_every_trace_is_matched(file, size):
    assert len(traces_in(file)) == size
    comparison = replay(trace for trace in traces_in(file) if trace.id not in KNOWN_MISSES)
    assert not comparison.differing, comparison.text()


@pytest.mark.xfail(raises=AssertionError)
@pytest.mark.parametrize(("name", "file"), KNOWN_MISSES.items())
def test_known_miss(name, file):
    assert not replay(trace for trace in traces_in(file) if trace.id == name).differing
