import csv
import json
import shutil
import zipfile
from pathlib import Path

import pytest

from puzzlehand.results import bundle
from puzzlehand.results.copying import without_paths
from puzzlehand.runs.transcript import Entry, append_transcript, read_transcript
from tests.bench.cards import column
from tests.needs import posix_only, shared_data
from tests.playing import Agent
from tests.release.calls import answer, call


@pytest.fixture
def exported(pack, home, tmp_path):
    call(f"bench --name n --pack '{pack}' --levels a,b,e")
    append_transcript(home / "runs/n.01.1", [Entry("reasoning", f"I am in {home}/runs/n.01.1.")])
    assert "reveals solutions" in call(f"export n --out {tmp_path}/n.zip")
    return tmp_path / "n.zip"


def contents(path):
    with zipfile.ZipFile(path) as file:
        return {name: file.read(name) for name in file.namelist()}


def repack(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        for name, data in files.items():
            file.writestr(name, data)


def listing(files, *more):
    manifest = json.loads(files["bundle.json"])
    manifest["files"] += more
    return files | {"bundle.json": json.dumps(manifest)} | dict.fromkeys(more, b"x")


def test_a_bundle_verifies_where_there_is_nothing_else(exported, pack, elsewhere):
    before = answer("verify n")
    shutil.rmtree(pack)
    home = elsewhere()
    after = answer(f"verify {exported}")
    assert (after["verify"], after["solved"]) == ("ok", 3)
    assert after["levels"] == before["levels"]
    assert not home.exists()


def test_a_bundle_is_viewed_where_there_is_nothing_else(exported, pack, elsewhere, tmp_path):
    shutil.rmtree(pack)
    elsewhere()
    call(f"view {exported} --csv {tmp_path}/n.csv")
    with (tmp_path / "n.csv").open(encoding="utf-8") as file:
        rows = [(row["status"], row["marks"]) for row in csv.DictReader(file)]
    assert rows == [("solved", "")] * 3


def test_a_bundle_holds_the_transcript_and_no_local_path(exported, tmp_path):
    assert not any(tmp_path.name.encode() in data for data in contents(exported).values())
    with bundle.located(str(exported)) as (home, _):
        (entry,), _ = read_transcript(home / "runs/n.01.1")
    assert entry.text == "I am in home/runs/n.01.1."


@pytest.mark.parametrize(
    ("text", "public"),
    [
        ("/opt/x/bin/python /srv/me/agent.py --k=/a/b/c", "python agent.py --k=c"),
        (r'C:\Users\me\agent.exe "~/x/y.txt"', 'agent.exe "y.txt"'),
        (r"C:\Users\Jane Doe\a.txt and file:///srv/jane/x", "a.txt and x"),
        ("python '/srv/Jane Doe/secret plan/x.py' y/z", "python 'x.py' y/z"),
        (r"(1,2)\nright\nup $\rightarrow\uparrow$", r"(1,2)\nright\nup $\rightarrow\uparrow$"),
        ("in /data/my packs/mine/a.txt", "in mine/a.txt"),
        ("starter/01 2/3 http://host/a/b ./a/b/c", "starter/01 2/3 http://host/a/b ./a/b/c"),
    ],
)
def test_a_path_is_cut_to_its_last_name(text, public):
    assert without_paths([Path("/data/my packs/mine")])(text) == public


def test_a_run_is_exported_too(pack, tmp_path, elsewhere):
    agent = Agent(pack=pack, run_id="r")
    agent.start_benchmark()
    agent.try_moves(moves="right*2")
    agent.record_pass(note=f"see {tmp_path}/notes.txt")
    call(f"export r --out {tmp_path}/r.zip")
    shutil.rmtree(pack)
    elsewhere()
    assert answer(f"verify {tmp_path}/r.zip")["score"]["solved"] == 1
    assert not any(tmp_path.name.encode() in it for it in contents(tmp_path / "r.zip").values())


def test_the_games_own_levels_stay_out(tmp_path, elsewhere, monkeypatch):
    world = shared_data("baba-install/Data/Worlds/baba")
    call(f"bench --name n --pack {world} --levels 0level")
    assert not answer(f"export n --out {tmp_path}/n.zip")["has_levels"]
    files = contents(tmp_path / "n.zip")
    assert not any("levels/" in name or b'"reply"' in data for name, data in files.items())
    monkeypatch.chdir(tmp_path)
    elsewhere()
    assert "--pack" in call("verify n.zip", exit_code=1)
    assert answer(f"verify n.zip --pack {world}")["solved"] == 1


def test_a_damaged_bench_is_not_made_whole_by_export(exported, home, tmp_path):
    path = home / "runs/n.01.1/journal.jsonl"
    path.write_bytes(path.read_bytes().replace(b'"move":"right"', b'"move":"left"', 1))
    assert "cannot be exported" in call(f"export n --out {tmp_path}/again.zip", exit_code=1)


@pytest.mark.parametrize(
    "edit", [(b'"move":"right"', b'"move":"left"'), (b'"type":"move"', b'"type":"pack"')]
)
def test_an_edited_bundle_fails(exported, edit):
    files = contents(exported)
    name = "runs/n.01.1/journal.jsonl"
    repack(exported, files | {name: files[name].replace(*edit, 1)})
    printed = call(f"verify {exported} --json", exit_code=1)
    assert column(json.loads(printed), "status") == ["invalid", "solved", "solved"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda files: {k: v for k, v in files.items() if k != "runs/n.02.1/journal.jsonl"},
        lambda files: {k: v for k, v in files.items() if k != "bundle.json"},
        lambda files: files | {"../escaped": b"x"},
        lambda files: listing(files, "../escaped"),
        lambda files: listing(files, "runs/n/levels/../../../../escaped"),
        lambda files: listing(files, "runs/../bench.json"),
        lambda files: listing(files, "runs/n/scores.bin"),
        lambda files: listing(files, "runs/other/journal.jsonl"),
    ],
)
def test_a_bundle_with_the_wrong_files_is_refused(exported, spoil, tmp_path, monkeypatch):
    (tmp_path / "temp").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "temp"))
    repack(exported, spoil(contents(exported)))
    assert "is damaged" in call(f"verify {exported}", exit_code=1)
    assert not list((tmp_path / "temp").iterdir()) and not list(tmp_path.rglob("escaped"))


@pytest.mark.parametrize("spoil", [lambda it: it[: len(it) // 2], lambda it: it[:400] + it[420:]])
def test_a_cut_bundle_is_refused(exported, spoil):
    exported.write_bytes(spoil(exported.read_bytes()))
    assert "is damaged" in call(f"verify {exported}", exit_code=1)


def test_a_bundle_that_unpacks_too_large_is_refused(exported, monkeypatch):
    repack(exported, contents(exported) | {"README.txt": bytes(2**20)})
    monkeypatch.setattr(bundle, "MAX_BYTES", 2**20)
    assert "over a bundle's limit" in call(f"verify {exported}", exit_code=2)


@posix_only
def test_a_level_whose_file_name_windows_forbids_is_exported(pack, tmp_path, elsewhere):
    Path(pack, "a.txt").rename(Path(pack, "World 1: intro?.txt"))
    call(f"bench --name n --pack '{pack}'")
    call(f"export n --out {tmp_path}/n.zip")
    shutil.rmtree(pack)
    elsewhere()
    assert answer(f"verify {tmp_path}/n.zip")["solved"] == 5
