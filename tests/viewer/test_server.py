import base64
import json
import re
import signal
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest

from puzzlehand.cli.main import run
from tests.viewer.sample_runs import played, serving


@pytest.fixture
def server(home):
    played(home, "one")
    with serving(home) as server:
        yield server


def get(address, path, **headers):
    with closing(HTTPConnection(*address, timeout=60)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read()


def test_it_listens_on_loopback_and_answers_to_no_other_name(server):
    assert server.server_address[0] == "127.0.0.1"
    assert get(server.server_address, "/standings", Host="localhost:9000")[0] == 200
    for host in ("example.invalid", "localhost.example.invalid:80", ""):
        assert get(server.server_address, "/standings", Host=host)[0] == 403


def test_it_serves_the_exports_of_the_page(server):
    assert json.loads(get(server.server_address, "/outline?run=one")[1])["frame_count"] == 4
    lines = get(server.server_address, "/gif?run=one&number=0&theme=dark")[1].splitlines()
    *progress, made = map(json.loads, lines)
    assert progress == [{"done": done, "total": 4} for done in range(4)]
    assert (made["name"], base64.b64decode(made["gif"])[:6]) == ("one-a.gif", b"GIF89a")
    assert get(server.server_address, "/scores.csv")[1].startswith(b"entry,agent,run_id")


def test_a_bad_request_is_refused_in_words(server):
    for path, status in {
        "/outline?run=../runs/one": 404,
        "/outline?run=%00%ff": 404,
        "/chunk?run=one&number=1": 404,
        "/chunk?run=one&number=-1": 400,
        "/chunk?run=one&number=x": 400,
        "/gif?run=one&number=7": 404,
        "/landmarks?run=one&number=4&end=9": 404,
        "/runs/one/journal.jsonl": 404,
    }.items():
        found, words = get(server.server_address, path)
        assert (found, bool(words)) == (status, True), path


def test_a_port_in_use_is_one_clear_line(server, capsys):
    assert run(["view", "--port", str(server.server_address[1])]) == 1
    assert "Choose another with --port" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="a signal cannot be sent to one process")
def test_the_command_serves_until_ctrl_c_and_ends_quietly_with_a_browser_connected(home):
    played(home, "one")
    process = subprocess.Popen(
        [sys.executable, "-m", "puzzlehand", "view", "--port", "0"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A background job would pass on its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        address = ("127.0.0.1", int(re.search(rb":(\d+)/", process.stdout.readline())[1]))
        with socket.create_connection(address):
            assert get(address, "/standings")[0] == 200
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=60)[1], process.returncode) == (b"", 0)
    finally:
        process.kill()
