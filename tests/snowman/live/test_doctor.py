import json
import shutil

from tests.standins.mac import Mac


def statuses(printed):
    return {check["link"]: check["status"] for check in json.loads(printed)["games"]["snowman"]}


def test_every_link_and_a_move_that_is_undone(start, cli):
    game = start()
    before = json.loads(game.save.read_bytes())["levels"]
    found = statuses(cli("doctor", "snowman", "--move", "--json"))
    assert found == dict.fromkeys(
        ["files", "save", "process", "permission", "keyboard", "move"], "ok"
    )
    assert json.loads(game.save.read_bytes())["levels"] == before
    assert game.keys_taken() == ["Up", "z"]


def test_no_key_without_move_and_no_fault_for_a_game_not_owned(start, cli, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    game = start()
    printed = cli("doctor")
    assert "see: puzzlehand doctor baba" in printed
    assert printed.endswith("doctor=ok\n")
    assert game.keys_taken() == []


def test_each_broken_link_has_its_fix(start, cli, monkeypatch, tmp_path):
    game = start()
    game.keys_taken()
    game.save.unlink()
    shutil.rmtree(tmp_path / "game")
    monkeypatch.delenv("DISPLAY")
    printed = cli("doctor", "snowman", "--move", code=1)
    for fix in ("set game_app in", "set save_dir in", "Start the game;", "pass on DISPLAY"):
        assert fix in printed
    assert "skipped move" in printed


def test_a_key_that_does_not_arrive(start, cli, home):
    start(mishaps={1: "freeze"})
    config = json.loads((home / "snowman_config.json").read_bytes()) | {"observe_timeout": 0.1}
    (home / "my_snowman.json").write_text(json.dumps(config), encoding="utf-8")
    assert "raise hold_ms" in cli("doctor", "--move", "--config", home / "my_snowman.json", code=1)


def test_a_mac_without_permission(cli, monkeypatch):
    Mac(monkeypatch).trusted = False
    assert statuses(cli("doctor", "snowman", "--json", code=1))["permission"] == "fail"


def test_a_config_that_cannot_be_read(cli, home):
    home.mkdir()
    (home / "snowman_config.json").write_text("{", encoding="utf-8")
    assert statuses(cli("doctor", "--json", code=1)) == {"config": "fail"}


def test_a_skipped_line_is_a_warning_and_is_in_the_report(start, cli, tmp_path):
    start()
    with (tmp_path / "game" / "resources" / "layout.txt").open("a", encoding="utf-8") as layout:
        layout.write("\nweather snowy\n")
    printed = cli("doctor", "snowman", "--json", "--report", tmp_path / "report.json")
    assert statuses(printed)["files"] == "warn"
    report = json.loads((tmp_path / "report.json").read_bytes())
    (refusal,) = report["games"]["snowman"]["evidence"]["refused"]
    assert refusal.endswith("'weather snowy'")


def test_app_status_tells_a_running_game_from_its_last_save(start, cli):
    game = start()
    status = ("snowman", "app-status", "--require-running", "--json")
    facts = json.loads(cli(*status))
    assert (facts["running_process_detected"], facts["state_level"]) == (True, 0)
    assert game.keys_taken() == []
    facts = json.loads(cli(*status, code=1))
    assert (facts["running_process_detected"], facts["runtime_state_available"]) == (False, True)
    game.save.unlink()
    assert not json.loads(cli(*status, code=1))["runtime_state_available"]
