import json

import pytest

from puzzlehand.desktop import watch
from puzzlehand.desktop.errors import GameNotRunning, StaleFile, UnreadableFile


class Game:
    """A clock on which each poll takes a tenth of a second and finds the next content."""

    def __init__(self, path, contents):
        self.path, self.contents, self.polls = path, list(contents), -1
        self.sleep(0)

    def monotonic(self):
        return self.polls / 10

    def sleep(self, _):
        self.polls += 1
        if self.contents and (content := self.contents.pop(0)) is not None:
            self.path.write_bytes(content)


@pytest.fixture
def save(tmp_path, monkeypatch):
    def rewritten(*contents):
        monkeypatch.setattr(watch, "time", Game(tmp_path / "save.json", contents))
        return watch.WatchedFile(tmp_path / "save.json", json.loads)

    return rewritten


def test_a_missing_empty_or_torn_file_is_waited_for(save):
    assert save(None, b"", b"[1", b"[1]").read(timeout=1) == [1]


def test_a_late_change_of_the_same_size_is_seen(save):
    assert save(b"[1]", b"[1]", b"[", b"[2]").wait_for(lambda value: value != [1], 1) == [2]


def test_a_value_must_hold_steady(save):
    assert save(b"[1]", b"[2]", b"[", b"[3]").wait_for(bool, 1, steady=0.25) == [3]


def test_a_file_that_never_changes_is_stale(save):
    with pytest.raises(StaleFile, match="stale"):
        save(b"[1]").wait_for(lambda value: value != [1], 1)


@pytest.mark.parametrize("content", [None, b"", b"[1"])
def test_a_file_that_stays_broken_is_not_called_stale(save, content):
    with pytest.raises(UnreadableFile, match=r"save\.json"):
        save(content).read(timeout=1)


def test_a_write_under_way_at_the_deadline_is_waited_for(save):
    with pytest.raises(StaleFile):
        save(*[b"[1]"] * 10, b"[", b"[1]").wait_for(lambda value: value != [1], 1)


def test_the_wait_ends_when_the_game_does(save):
    def gone():
        raise GameNotRunning("Gone.", "Start it.")

    with pytest.raises(GameNotRunning):
        save(b"[]").wait_for(bool, 600, check_alive=gone)
