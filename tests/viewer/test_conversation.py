"""Where a transcript's entries are laid among the journal's calls, and when they are saved."""

from puzzlehand.cli.main import run
from puzzlehand.runs.events import Usage
from puzzlehand.runs.transcript import Entry, append_transcript
from puzzlehand.viewer.conversation import Conversation, Said
from puzzlehand.viewer.library import Library
from puzzlehand.viewer.timeline import Call, Timeline
from tests.viewer.sample_runs import played


def conversation(calls, *entries):
    timeline = Timeline()
    timeline.calls = [Call(0, 0, at, tool) for tool, at in calls]
    return Conversation(timeline, entries)


def texts(found):
    exchanges = map(found.exchange, range(found.call_count))
    return [[said.text for said in exchange.said] for exchange in exchanges]


def test_a_thought_that_is_reported_late_still_comes_before_its_call():
    found = conversation(
        [("look", 1), ("move", 2)],
        Entry("reasoning", "first", at=5),
        Entry("call", tool="look", at=5),
        Entry("result", "board", "look", at=5),
        Entry("reasoning", "second", at=6),
        Entry("call", tool="move", at=6),
        Entry("result", "moved", "move", at=6),
        Entry("message", "done", at=7),
    )
    assert texts(found) == [["first"], ["second"], ["done"]]


def test_what_is_said_in_the_millisecond_of_a_call_follows_it_unless_it_led_to_it():
    calls, thought = [("look", 1)], Entry("reasoning", "hm", at=1)
    assert texts(conversation(calls, thought)) == [[], ["hm"]]
    assert texts(conversation(calls, thought, Entry("call", tool="look", at=1))) == [["hm"]]


def test_a_call_that_never_reached_the_server_is_shown_from_the_transcript():
    found = conversation(
        [("move", 3)],
        Entry("call", tool="move", arguments={"moves": 7}, at=1),
        Entry("result", "not a text", "move", failed=True, at=1),
        Entry("call", tool="move", at=2),
        Entry("result", "moved", "move", at=4),
    )
    assert found.exchange(0).said == [
        Said("call", "moves 7", "move"),
        Said("result", "not a text", "move", failed=True),
    ]


def test_the_latest_thought_and_usage_carry_on_to_later_calls():
    usage = Usage(input_tokens=9, output_tokens=1, cost_usd=0.5)
    found = conversation(
        [("look", 1), ("look", 3), ("look", 5)], Entry("reasoning", "hm", at=2, usage=usage)
    )
    exchanges = map(found.exchange, range(3))
    thought = Said("reasoning", "hm")
    assert [(it.thought, it.usage) for it in exchanges] == [(None, None), *[(thought, usage)] * 2]


def test_a_transcript_is_read_as_it_grows(home):
    played(home, "one")
    library = Library(home)
    for count in (1, 2):
        append_transcript(home / "runs" / "one", [Entry("message", "more")])
        assert texts(library.run("one").conversation) == [[], ["more"] * count]


def test_a_saved_page_has_a_transcript_only_if_asked_and_never_a_path(home, tmp_path):
    played(home, "one").record_pass(note=f"see {home}/notes.txt")
    append_transcript(home / "runs" / "one", [Entry("reasoning", "ponder /srv/ann/plan.txt")])
    path = tmp_path / "page.html"
    for flags in ([], ["--transcripts"]):
        assert run(["view", "--out", str(path), *flags]) == 0
        page = path.read_text(encoding="utf-8")
        assert ("ponder" in page) == ("ponder plan.txt" in page) == bool(flags)
        assert "notes.txt" in page
        assert str(tmp_path) not in page
