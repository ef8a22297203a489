"""What other people's bundles hold and what agents print never gives a traceback."""

import json
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlehand.bench.agents.clients import RECIPES
from puzzlehand.bench.agents.recorder import Recorder
from puzzlehand.bench.redaction import Redactor
from puzzlehand.runs.events import Usage
from puzzlehand.runs.transcript import Entry, append_transcript, read_transcript
from tests.clients.expected import RECORDED
from tests.fuzz.damage import damaged, damaged_json
from tests.inputs.samples import answer_to, arguments
from tests.playing import WALK, write_pack
from tests.results.test_bundles import contents, repack

AFTER_A_BUNDLE = [
    "verify @/spoilt.zip",
    "view @/spoilt.zip --out @/page.html --transcripts",
    "view @/spoilt.zip --csv @/scores.csv",
    "compare @/spoilt.zip n",
    "merge @/spoilt.zip @/n.zip --name both",
]


@pytest.fixture
def bundle(tmp_path, home):
    pack = write_pack(tmp_path / "pack", walk=(WALK, 3))
    answer_to(["bench", "--name", "n", "--pack", str(pack)])
    entries = [Entry("reasoning", "Right.", usage=Usage(5, 2)), Entry("call", tool="try_moves")]
    append_transcript(home / "runs/n.01.1", entries)
    answer_to(["export", "n", "--out", str(tmp_path / "n.zip")])
    return tmp_path / "n.zip"


def spoilt_lines(text):
    lines = [json.loads(line) for line in text.splitlines() if line.startswith("{")]
    return damaged(text) | damaged_json(lines).map(lambda it: "\n".join(map(json.dumps, it)) + "\n")


@settings(max_examples=30)
@given(data=st.data(), command=st.sampled_from(AFTER_A_BUNDLE))
def test_a_bundle_with_a_damaged_member(bundle, home, data, command):
    files = contents(bundle)
    name = data.draw(st.sampled_from(sorted(files.keys() - {"README.txt"})))
    text = files[name].decode()
    if name.endswith(".json"):
        spoilt = damaged(text) | damaged_json(json.loads(text)).map(json.dumps)
    else:
        spoilt = spoilt_lines(text) if name.endswith(".jsonl") else damaged(text)
    repack(bundle.with_name("spoilt.zip"), files | {name: data.draw(spoilt).encode()})
    assert answer_to(arguments(command, bundle.parent)).text.strip()
    for merged in home.glob("runs/both*"):
        shutil.rmtree(merged)


@settings(max_examples=30)
@given(data=st.data())
def test_a_bundle_with_damaged_bytes(bundle, data):
    content = bytearray(bundle.read_bytes())
    for _ in range(data.draw(st.integers(1, 4))):
        content[data.draw(st.integers(0, len(content) - 1))] = data.draw(st.integers(0, 255))
    bundle.with_name("spoilt.zip").write_bytes(content)
    assert answer_to(arguments(AFTER_A_BUNDLE[0], bundle.parent)).text.strip()


@pytest.mark.parametrize("client", RECIPES)
@settings(max_examples=15)
@given(data=st.data(), recording=st.sampled_from(["win", "429"]))
def test_a_client_that_prints_something_else(client, tmp_path, data, recording):
    text = (RECORDED / f"{client}-{recording}.log").read_text(encoding="utf-8")
    folder = tmp_path / "trial"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    recorder = Recorder(client, lambda: folder, Redactor())
    for line in data.draw(spoilt_lines(text)).split("\n"):
        recorder.take(line + "\n")
    recorder.finish(tmp_path)
    spent, (entries, _) = recorder.spent(), read_transcript(folder)
    assert spent is None or (spent.usage.input_tokens or 0) >= 0
    transcript = folder / "transcript.jsonl"
    assert len(entries) == (transcript.read_bytes().count(b"\n") if transcript.exists() else 0)
