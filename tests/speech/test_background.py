import json
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import psutil
import pytest

from tests.needs import posix_only, program
from tests.standins.mimo import KEY
from tests.standins.waiting import wait_until

pytestmark = posix_only

EXAMPLES = Path(__file__).parents[2] / "examples" / "speech"
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def tickets(tmp_path):
    return sorted((tmp_path / "cache").rglob("*.ticket"))


def worker_of(ticket):
    return psutil.Process(int(ticket.stem.partition("-")[2]))


def test_speeches_play_in_order_though_the_first_is_slowest(say, service, heard, log, tmp_path):
    service.held["one"] = threading.Event()
    first = subprocess.run(["puzzlehand", "say", "--background", "one"], capture_output=True)
    assert (first.returncode, first.stdout) == (0, b"one\n")
    say("--background", "two")
    say("--background", "three")
    wait_until(lambda: len(service.requests) == 2)
    for ticket in tickets(tmp_path):
        assert KEY not in ticket.read_text(encoding="utf-8") + str(worker_of(ticket).cmdline())
    service.held["one"].set()
    log(3)
    assert heard() == "<one><two><three>"


def test_a_killed_or_failed_speech_holds_up_no_other(
    say, service, heard, log, tmp_path, monkeypatch
):
    service.held["killed"] = threading.Event()
    say("--background", "killed")
    worker_of(tickets(tmp_path)[0]).kill()
    with monkeypatch.context() as patch:
        patch.setenv("MIMO_API_KEY", "sk-wrong")
        say("--background", "failed")
    say("--background", "spoken")
    assert "rejected the API key" in log(2)
    assert "sk-wrong" not in log(2)
    assert heard() == "<spoken>"
    assert wait_until(lambda: not tickets(tmp_path))


def test_a_dry_run_reports_in_the_named_log(say, service, tmp_path):
    result = say("--background", "--dry-run", "hi", "--background-log", tmp_path / "my.log")
    assert "tts_dry_run=true" in result.stderr
    wait_until(lambda: b"tts_done" in (tmp_path / "my.log").read_bytes())
    assert service.requests == []


def test_tee_passes_bytes_on_at_once_then_speaks_them_plain(heard, log):
    head, tail = b"\x1b[1;32mBaba\x1b[0m \xe9\x9b", b"\xaa\x1b]0;title\x07 wins\r\n"
    with subprocess.Popen(["puzzlehand", "say", "--tee"], bufsize=0, **PIPES) as tee:
        tee.stdin.write(head)
        assert tee.stdout.read(len(head)) == head
        assert tee.communicate(tail) == (tail, b"")
    log(1)
    assert (tee.returncode, heard()) == (0, "<Baba 雪 wins>")


def test_tee_speaks_though_its_reader_has_gone(heard, log):
    command = ["puzzlehand", "say", "--tee", "--keep-ansi", "--max-speech-chars", "7"]
    with subprocess.Popen(command, **PIPES) as tee:
        tee.stdout.close()
        tee.stdin.write(b"\x1b[mBaba" + b" is you" * 50_000)
    log(1)
    assert (tee.returncode, heard()) == (0, "<\x1b[mBaba>")


@pytest.mark.parametrize(
    ("data", "flags", "warning"),
    [
        (b" \x1b[0m\n", [], b""),
        (b"Let me rethink \xff", [], b"tts_guard=blocked_planning_narration"),
        (
            b"hello",
            ["--background-log", "."],
            b"Cannot write",
        ),
    ],
)
def test_tee_never_breaks_the_pipe(data, flags, warning, tmp_path):
    done = subprocess.run(["puzzlehand", "say", "--tee", *flags], input=data, capture_output=True)
    assert (done.returncode, done.stdout, tickets(tmp_path)) == (0, data, [])
    assert warning in done.stderr


def test_the_claude_code_hook(heard, log):
    for reply in ("Let me rethink", '-"Won"'):
        event = json.dumps({"hook_event_name": "Stop", "last_assistant_message": reply})
        hook = [sys.executable, EXAMPLES / "claude_code_hook.py"]
        done = subprocess.run(hook, input=event.encode(), capture_output=True)
        assert (done.returncode, done.stdout) == (0, b"")
    log(1)
    assert heard() == '<-"Won">'


def test_the_opencode_plugin_speaks_the_last_reply_once(heard, log, tmp_path):
    def message(name, role, *texts):
        yield "message.updated", {"info": {"id": name, "role": role, "sessionID": "s"}}
        for text in texts:
            part = {"id": "p", "type": "text", "text": text, "messageID": name, "sessionID": "s"}
            yield "message.part.updated", {"part": part}

    events = [
        *message("m1", "assistant", "Looking"),
        *message("m2", "assistant", "Baba", "Baba wins"),
        *message("m3", "user", "Go on"),
        *[("session.idle", {"sessionID": "s"})] * 2,
    ]
    shutil.copy(EXAMPLES / "opencode-plugin.js", tmp_path / "plugin.mjs")
    host = (
        "const plugin = await (await import('./plugin.mjs')).AgentTTSPlugin();"
        f"for (const [type, properties] of {json.dumps(events)})"
        "  await plugin.event({event: {type, properties}});"
    )
    subprocess.run([program("node"), "--input-type=module", "-e", host], cwd=tmp_path, check=True)
    wait_until(lambda: not tickets(tmp_path))
    assert (log(1).count("tts_done"), heard()) == (1, "<Baba wins>")
