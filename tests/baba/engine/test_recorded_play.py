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
    "edge-traces.jsonl.gz": 562,
}


@cache
def traces_in(file):
    return read_traces(shared_data("baba-replays") / file)


def replay(traces):
    return compare(traces, shared_data("baba-install/Data/Worlds"))


@pytest.mark.parametrize(("file", "size"), SIZES.items())
def test_every_trace_is_matched(file, size):
    assert len(traces_in(file)) == size
    comparison = replay(traces_in(file))
    assert (comparison.differing, comparison.unplayable) == ([], []), comparison.text()
