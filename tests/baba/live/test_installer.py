import json
import re

import pytest

from puzzlehand.baba.live.mods import BRIDGE
from tests.baba.live.calls import baba, contents


@pytest.fixture
def mod(computer):
    return computer.data / "Lua" / BRIDGE.file_name


@pytest.mark.parametrize("scope", ["global", "world", "both"])
@pytest.mark.parametrize("absent", ["", "Languages"])
def test_installing_twice_changes_nothing_and_uninstalling_leaves_nothing(computer, scope, absent):
    if absent:
        (computer.data / absent).rmdir()
    untouched = contents(computer.root)
    assert "\ninstall=" in baba("install-exporter", "--scope", scope, "--dry-run")
    assert contents(computer.root) == untouched

    assert "state_exporter_installed=True" in baba("install-exporter", "--scope", scope)
    installed = contents(computer.root)
    copies = [
        path.parent.parent.name for path, data in installed.items() if data == BRIDGE.source()
    ]
    assert (
        sorted(copies) == {"global": ["Data"], "world": ["demo"], "both": ["Data", "demo"]}[scope]
    )
    assert "already_installed=" in baba("install-exporter", "--scope", scope)
    assert "remove=" in baba("install-exporter", "--uninstall", "--dry-run")
    assert contents(computer.root) == installed

    assert "state_exporter_installed=False" in baba("install-exporter", "--uninstall")
    assert contents(computer.root) == untouched
    assert "not_installed=" in baba("install-exporter", "--uninstall", "--scope", scope)


def test_a_foreign_file_needs_force_and_comes_back(computer, mod):
    mod.write_bytes(b"-- mine\r\n")
    untouched = contents(computer.root)
    assert "--force" in baba("install-exporter", code=1)
    assert "--force" in baba("install-exporter", "--uninstall", code=1)
    assert contents(computer.root) == untouched
    assert re.search(r"backup=.*\.lua\.\d{8}-\d{6}\.bak", baba("install-exporter", "--force"))
    mod.write_bytes(BRIDGE.source() + b"-- as an older release had it\n")
    assert "backup=" in baba("install-exporter")
    assert mod.read_bytes() == BRIDGE.source()
    assert "restore=" in baba("install-exporter", "--uninstall")
    assert contents(computer.root) == untouched


def test_one_copy_can_go_while_the_other_keeps_its_folder(computer, mod):
    baba("install-exporter", "--scope", "both")
    assert "state_exporter_installed=True" in baba(
        "install-exporter", "--uninstall", "--scope", "world"
    )
    assert mod.exists()
    assert (computer.data / "Languages" / "puzzlehand").is_dir()


def test_the_original_projects_mod_and_the_games_scripts_are_left_alone(computer):
    computer.install("agent")
    untouched = contents(computer.root)
    baba("install-exporter")
    assert untouched.items() <= contents(computer.root).items()
    baba("install-exporter", "--uninstall")
    assert contents(computer.root) == untouched


@pytest.mark.parametrize(
    ("flags", "code", "cause"),
    [
        (["--scope", "world", "--world", "../.."], 1, "not the name of a world"),
        (["--scope", "world", "--world", "mars"], 1, "is no world"),
        (["--game-root", "nowhere"], 1, "The game's files are not at"),
    ],
)
def test_bad_usage_changes_nothing(computer, flags, code, cause):
    untouched = contents(computer.root)
    assert cause in baba("install-exporter", *flags, code=code)
    assert contents(computer.root) == untouched


def test_the_probe_reports_and_goes_without_a_trace(computer):
    untouched = contents(computer.root)
    assert "install-exporter --probe" in baba("read-probe", code=1)
    baba("install-exporter", "--probe")
    baba("install-exporter")
    assert "has written nothing" in baba("read-probe", code=1)
    computer.launch(level="yard", lacks=["leveltransition_leave"])
    report = baba("read-probe")
    assert "world=demo\nlevel=yard\nloaded=1\nmissing=leveltransition_leave" in report
    assert "is stale" in baba("read-probe", "--wait", "--timeout", 0, code=1)
    baba("try-moves", "left")
    computer.quit()
    baba("install-exporter", "--uninstall")
    assert contents(computer.root) == untouched


def test_the_original_projects_probe_is_read_too(computer):
    with (computer.data / "Worlds" / "demo" / "world_data.txt").open("a", encoding="utf-8") as file:
        file.write("[agent_probe]\nschema=baba-agent-state-probe-v1\nsequence=4\nloaded=1")
    report = json.loads(baba("read-probe", "--json"))
    assert (report["schema"], report["sequence"]) == ("baba-agent-state-probe-v1", "4")
