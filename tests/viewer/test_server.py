import json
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


def get(server, path, **headers):
    with closing(HTTPConnection(*server.server_address, timeout=60)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read()


def test_it_listens_on_loopback_and_answers_to_no_other_name(server):
    assert server.server_address[0] == "127.0.0.1"
    assert get(server, "/standings", Host="localhost:9000")[0] == 200
    for host in ("example.invalid", "localhost.example.invalid:80", ""):
        assert get(server, "/standings", Host=host)[0] == 403


def test_it_serves_the_exports_of_the_page(server):
    assert json.loads(get(server, "/outline?run=one")[1])["frame_count"] == 4
    assert get(server, "/replay.gif?run=one&number=0&theme=dark")[1].startswith(b"GIF89a")
    assert get(server, "/scores.csv")[1].startswith(b"entry,agent,run_id")


def test_a_bad_request_is_refused_in_words(server):
    for path, status in {
        "/outline?run=../runs/one": 404,
        "/outline?run=%00%ff": 404,
        "/reel?run=one&number=1": 404,
        "/reel?run=one&number=-1": 404,
        "/reel?run=one&number=x": 400,
        "/replay.gif?run=one&number=7": 404,
        "/runs/one/journal.jsonl": 404,
    }.items():
        found, words = get(server, path)
        assert (found, bool(words)) == (status, True), path


def test_a_port_in_use_is_one_clear_line(server, capsys):
    assert run(["view", "--port", str(server.server_address[1])]) == 1
    assert "Choose another with --port" in capsys.readouterr().err
