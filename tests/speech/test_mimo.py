import email.utils
import threading
import time
from types import SimpleNamespace

import pytest

from puzzlehand.speech import mimo
from puzzlehand.speech.request import SpeechError
from tests.needs import posix_only
from tests.standins.mimo import KEY, mimo_service, with_audio

pytestmark = posix_only


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    slept = []
    monkeypatch.setattr(mimo, "time", SimpleNamespace(sleep=slept.append, time=time.time))
    return slept


def test_the_request(say, service, heard):
    say("巴巴", "wins", "--style", "calm")
    [(path, headers, body)] = service.requests
    assert path == "/v1/chat/completions"
    assert (headers["api-key"], headers["Content-Type"]) == (KEY, "application/json")
    assert body == {
        "model": "mimo-v2.5-tts",
        "messages": [
            {"role": "user", "content": "calm"},
            {"role": "assistant", "content": "巴巴 wins"},
        ],
        "audio": {"format": "wav", "voice": "mimo_default"},
    }
    assert heard() == "<巴巴 wins>"


def test_flags_beat_variables(say, service, monkeypatch):
    for name, value in {"STYLE": "bold", "VOICE": "Mia", "MODEL": "next"}.items():
        monkeypatch.setenv(f"MIMO_TTS_{name}", value)
    monkeypatch.setenv("OTHER_KEY", f"{KEY}\n")
    monkeypatch.setenv("MIMO_API_KEY", "wrong")
    say("a", "--api-key-env", "OTHER_KEY")
    say("a", "--api-key-env", "OTHER_KEY", "--no-voice", "--style", "", "--model", "last")
    first, second = (body for *_, body in service.requests)
    assert (first["model"], first["audio"]["voice"], len(first["messages"])) == ("next", "Mia", 2)
    assert (second["model"], second["audio"]) == ("last", {"format": "wav"})
    assert second["messages"] == [{"role": "assistant", "content": "a"}]


def test_overload_is_retried_when_the_service_says(say, service, heard, pauses):
    in_a_minute = email.utils.formatdate(time.time() + 60, usegmt=True)
    service.replies += [
        (429, {}, {"Retry-After": "7"}),
        (503, {}, {"Retry-After": "soon"}),
        (500, {}, {"Retry-After": in_a_minute}),
    ]
    say("at last")
    assert pauses == [7, 1, pytest.approx(45, abs=15)]
    assert heard() == "<at last>"


@pytest.mark.parametrize(
    ("reply", "cause", "requests"),
    [
        ((401, {}), "rejected the API key .HTTP 401", 1),
        ((402, {}), "balance", 1),
        ((413, {}), "did not accept the request .HTTP 413", 1),
        ((421, {}), "content filter", 1),
        ((429, {}), "rate limit", 4),
        ((429, {}, {"Retry-After": "86400"}), "rate limit", 1),
        ((503, b"<html>"), "overloaded", 4),
        ((200, {"choices": []}), "no audio", 1),
        ((200, {"choices": [{"message": {"audio": None}}]}), "no audio", 1),
        ((200, with_audio("")), "no audio", 1),
        ((200, b"\xff not json"), "no audio", 1),
        ((200, with_audio("@@@@")), "not valid base64", 1),
        ((200, with_audio("é")), "not valid base64", 1),
        ((307, {}, {"Location": "/v1/again"}), "keeps redirecting", 4),
    ],
)
def test_each_fault_names_its_cause(say, service, heard, reply, cause, requests):
    service.replies += [reply] * 9
    with pytest.raises(SpeechError, match=cause):
        say("hello")
    assert (len(service.requests), heard()) == (requests, "")


@pytest.mark.parametrize("key", ["sk-secret", "sk-secret\nmore", "sk-secreté"])
def test_the_key_is_in_no_error(say, monkeypatch, key):
    monkeypatch.setenv("MIMO_API_KEY", key)
    with pytest.raises(SpeechError, match="key") as caught:
        say("hello")
    assert "sk-secret" not in str(caught.value)


@pytest.mark.parametrize(
    "spelling", ["sk/a+b=", r"sk\/a+b\u003d", "sk%2Fa%2bb%3D", "sk&#x2F;a&#43;b="]
)
def test_a_quoted_reply_holds_no_spelling_of_the_key_and_no_terminal_codes(
    say, service, monkeypatch, spelling
):
    monkeypatch.setenv("MIMO_API_KEY", "sk/a+b=")
    service.replies.append((401, f"\x1b[2Jbad key {spelling}.".encode()))
    with pytest.raises(SpeechError) as caught:
        say("hello")
    assert str(caught.value).splitlines()[-1] == "bad key <key>."


def test_a_key_given_as_a_variable_name_is_not_repeated(say):
    with pytest.raises(SpeechError) as caught:
        say("hello", "--api-key-env", KEY)
    assert KEY not in str(caught.value)


def test_the_key_does_not_follow_a_redirect_to_another_host(say, service):
    with mimo_service() as other:
        service.replies.append((307, {}, {"Location": f"{other.url}/chat/completions"}))
        with pytest.raises(SpeechError, match="another host"):
            say("hello")
    assert other.requests == []


def test_a_redirect_within_the_host_is_followed(say, service, heard):
    service.replies.append((308, {}, {"Location": "/v2/chat/completions"}))
    say("moved")
    assert heard() == "<moved>"


def test_without_a_key_the_system_voice_is_offered(say, service, monkeypatch):
    monkeypatch.delenv("MIMO_API_KEY")
    with pytest.raises(SpeechError, match=r"MIMO_API_KEY.*--engine system"):
        say("hello")
    assert service.requests == []


def test_a_service_that_never_answers(say, service):
    service.held["hello"] = threading.Event()
    with pytest.raises(SpeechError, match="--timeout"):
        say("hello", "--timeout", 0.05)


@pytest.mark.parametrize("flag", ["--base-url", "--ca-file"])
def test_a_bad_setting_is_named(say, flag):
    with pytest.raises(SpeechError, match=flag):
        say("hello", flag, "nonsense")
