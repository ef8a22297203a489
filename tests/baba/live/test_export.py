"""Reading the original project's export from a save, with no game running."""

import json
import os
from pathlib import Path

import pytest

from puzzlehand.baba.ini import parse_ini
from puzzlehand.baba.live.exporter_format import read_export, state_of
from puzzlehand.baba.live.mods import EXPORTERS
from tests.baba.live.calls import baba, baba_json
from tests.standins.baba import world
from tests.standins.baba.computer import NAMINGS

ROWS = {
    "rule_count": 2,
    "rule_1": "baba is you|baba|is|you|0|1|0|3",
    "rule_2": "keke is win|keke|is|win|0|1|1|5",
    "rule_3": "left is over|left|is|over|0|1|0|3",
    "feature_count": 1,
    "feature_1": "baba|1",
    "unit_count": 4,
    "unit_1": "4.6e-310|10|text_is|text|is|2.0|1.0|0|0|1|20|0|1",
    "unit_2": r"4.6e-310|11|odd\\name\twith\nbreaks|object||1|2|0|0|0||0|1",
    "unit_3": "4.6e-310|12|rock|object||1|1|0|0|0|16|1|0",
    "unit_4": "4.6e-310|9.0|baba|object||3.0|2.0|3.0|1|0|18|0|1",
    "unit_5": "4.6e-310|13|ghost|object||1|1|0|0|0|16|0|1",
}


def section(naming="agent", **changes):
    _, name, schema = NAMINGS[naming]
    entries = {
        "schema": schema,
        "source": "effect_once",
        "sequence": 40,
        "last_command": "down",
        "last_player": "",
        "world": "demo",
        "level": "mystery",
        "level_name": r"a=b \t",
        "room_width": "6.0",
        "room_height": 5,
        "last_key": 3,
        "turn": 12,
        **ROWS,
        **changes,
    }
    lines = "".join(f"{key}={value}\n" for key, value in entries.items())
    return f"[{name}]\n{lines}".replace("|", "\t")


def save(computer, text):
    computer.save.write_bytes(text if isinstance(text, bytes) else text.encode())
    for path in computer.save_dir.iterdir():
        os.utime(path, (1e9, 1e9))


def read(text):
    return state_of(read_export(parse_ini(text), EXPORTERS, Path("0ba.ba")))


@pytest.mark.parametrize("naming", NAMINGS)
def test_both_namings(naming):
    state = read(section(naming))
    assert (state.level, state.name, state.turn, state.board.width) == ("mystery", r"a=b \t", 12, 6)
    assert [(unit.id, unit.name, unit.x, unit.y, unit.dir) for unit in state.board.units] == [
        (9, "baba", 3, 2, 3),
        (10, "text_is", 2, 1, 0),
        (11, "odd\\name\twith\nbreaks", 1, 2, 0),
    ]
    assert [(rule.effect, len(rule.conditions)) for rule in state.board.rules] == [
        ("you", 0),
        ("win", 1),
    ]


def test_an_export_that_lacks_any_needed_line_is_not_whole():
    header, *entries = section().splitlines(keepends=True)
    optional = ("last_player", "last_key", "rule_3", "unit_5")
    for missing in (entry for entry in entries if not entry.startswith(optional)):
        with pytest.raises(ValueError, match="lacks"):
            read(header + "".join(entry for entry in entries if entry != missing))
    with pytest.raises(ValueError, match="unit_4 is cut off"):
        read(section(unit_4="4.6e-310|9|baba|object||3"))


@pytest.mark.parametrize(
    "encode",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").rstrip().encode(),
        lambda text: text.encode("utf-16"),
    ],
)
def test_an_export_left_by_a_closed_game_is_shown_and_called_stale(computer, encode):
    save(computer, encode(world.SAVE + section(unit_count=1)))
    report = baba("read-state")
    assert "state_storage=save\nsave_previous=demo/home slot=0\nstate_warning=" in report
    assert "event=effect_once turn=12 seq=40 last_command=down" in report
    assert "warning=This state is stale" in report
    assert "reason=game_not_running" in baba("try-moves", "up", code=1)


def test_read_state_gives_the_exports_last_player_and_layers(computer):
    save(computer, world.SAVE + section(unit_count=1, last_player=2))
    state = baba_json("read-state")
    assert (state["meta"]["last_player"], [it["zlayer"] for it in state["units"]]) == (2, [20])


def test_the_section_of_the_installed_mod_is_the_one_that_counts(computer):
    computer.install("codex")
    save(computer, section("agent", turn=1) + section("codex", turn=2))
    assert baba_json("read-state")["meta"]["turn"] == 2


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (world.SAVE, "state_missing"),
        ("", "state_parse_failed"),
        (section(unit_count=9), "state_parse_failed"),
        (section(turn="banana"), "state_parse_failed"),
        (section(source="movement_end"), "state_incomplete_turn"),
    ],
    ids=range(5),
)
def test_what_cannot_be_read_is_named(computer, text, reason):
    save(computer, text)
    assert f"reason={reason}" in baba("read-state", "--timeout", 0.05, code=1)


def test_a_turn_may_end_on_a_rule_update(computer):
    save(computer, section(source="rule_update_after"))
    assert baba_json("read-state")["meta"]["turn"] == 12


def test_its_json_can_be_read_back_and_waited_for(computer, tmp_path):
    save(computer, section())
    state = baba_json("read-state")
    path = tmp_path / "state.json"
    path.write_text(json.dumps(state), encoding="utf-8")
    assert baba_json("read-state", "--path", path)["units"] == state["units"]
    for source in ([], ["--path", path]):
        waiting = ["read-state", *source, "--wait", "--timeout", 0.05, "--ignore-loop-guard"]
        assert "reason=state_unchanged" in baba(*waiting, code=1)
        assert "turn=12" in baba(*waiting, "--since-mtime", 5)
