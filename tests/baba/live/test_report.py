"""`doctor --report`: what a maintainer gets, and what stays on the user's machine."""

import json

import pytest

from puzzlehand import __version__
from tests.baba.live.calls import baba, cli


@pytest.fixture
def report(tmp_path):
    def write(*words, code=0):
        cli("doctor", *words, "--report", tmp_path / "report.json", code=code)
        return json.loads((tmp_path / "report.json").read_bytes())

    return write


def test_it_has_the_probe_the_last_exchange_and_the_differences(computer, report):
    computer.install("bridge")
    baba("install-exporter", "--probe")
    computer.launch(level="first", slippery=True, breaks=["undo"])
    baba("try-moves", "up,down,up,up,down")
    baba("try-moves", "undo", code=1)
    found = report("baba")
    assert found["versions"]["puzzlehand"] == __version__
    links, evidence = found["games"]["baba"].values()
    assert {link["link"]: link["status"] for link in links}["ping"] == "ok"
    assert evidence["probe"]["loaded"] == "1"
    assert evidence["last_exchange"]["status"]["version"] == "483"
    assert evidence["last_exchange"]["request"] == {"op": "undo"}
    assert len(evidence["last_exchange"]["board"]["units"]["last"]) == 1
    assert evidence["last_fault"]["request"]["op"] == "undo"
    cases = found["simulator_differences"]
    assert sorted(case["route"] for case in cases) == ["UD", "UUD"]
    assert not any("units" in case for case in cases)


def test_it_has_a_sample_of_the_original_exporters_rows(computer, report):
    computer.install("agent")
    computer.launch(level="yard")
    export = report("baba", code=1)["games"]["baba"]["evidence"]["last_exchange"]["agent_state"]
    assert export["level"] == "yard"
    assert {key for key in export if key.startswith("unit_")} == {"unit_count", "unit_1"}


def test_it_quotes_what_a_reader_refused(computer, report):
    (computer.data / "Worlds" / "demo" / "far.l").write_bytes(b"nonsense")
    (refusal,) = report("baba", code=1)["games"]["baba"]["evidence"]["refused"]
    assert "far.l, byte 0" in refusal
    values = computer.data / "values.lua"
    values.write_text(values.read_text("utf-8").replace("object001 =", "odd!"), "utf-8")
    assert "odd!" in report("baba", code=1)["games"]["baba"]["evidence"]["refused"][2]


def test_it_names_neither_the_user_nor_a_home(computer, report, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("LOGNAME", "zoë.q")
    computer.configure(
        save_dir="/mnt/c/Users/Zoe Quill/saves", app_name="Zoë.Q_copy", api_key="hunter2"
    )
    found = report(code=1)
    assert set(found["games"]) == {"baba", "snowman"}
    text = json.dumps(found, ensure_ascii=False)
    assert "~/Baba Is You" in text
    for private in (str(tmp_path), tmp_path.name, "zoë", "quill", "hunter2"):
        assert private.lower() not in text.lower()
