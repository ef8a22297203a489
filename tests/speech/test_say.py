import shutil
import subprocess
import wave

import pytest

from puzzlehand.core.errors import InputError, Refusal
from puzzlehand.speech import system_voice
from puzzlehand.speech.guard import planning_markers
from puzzlehand.speech.request import SpeechError
from tests.needs import posix_only, program
from tests.standins.mimo import KEY
from tests.standins.waiting import wait_until

pytestmark = posix_only


@pytest.mark.parametrize(
    "text", ["-5 degrees", "-rf", "- the hedge", "--- done ---", 'it\'s "$(won)"; `really`']
)
def test_any_text_is_echoed_and_spoken(say, heard, temp, text):
    assert say(text).stdout == f"{text}\n"
    assert heard() == f"<{text}>"
    assert list(temp.iterdir()) == []


def test_a_mistyped_flag_is_not_spoken_unless_after_two_dashes(say, heard):
    assert say("hello", "--no-ply").exit_code == 2
    assert say("--no-echo", "--", "--no-ply").stdout == ""
    assert heard() == "<--no-ply>"


def test_text_from_stdin_or_a_file(say, heard, tmp_path):
    file = tmp_path / "reply.txt"
    file.write_text("雪人\r\n", encoding="utf-16")
    say(stdin="piped\n")
    say("--text-file", file, "--cleanup-text-file")
    assert (heard(), file.exists()) == ("<piped><雪人>", False)


@pytest.mark.parametrize("words", [[], [" "], ["a", "--text-file", "b"], ["a", "--tee"]])
def test_no_text_or_two(say, words):
    with pytest.raises(InputError):
        say(*words, stdin="")


def test_a_dry_run_needs_no_key(say, service, monkeypatch):
    monkeypatch.delenv("MIMO_API_KEY")
    assert say("--dry-run", "你好").stderr.split() == [
        *["tts_dry_run=true", "engine=mimo", "model=mimo-v2.5-tts", f"base_url={service.url}"],
        *["audio_format=wav", "voice=mimo_default", "ca_file=<system>", "assistant_chars=2"],
        "style_present=false",
    ]
    assert service.requests == []


def test_saving_audio(say, heard, temp, tmp_path):
    say("saved", "--output", tmp_path / "new" / "a.wav", "--no-play")
    report = say("kept", "--keep-audio", "--no-play", "--verbose").stderr
    [kept] = temp.iterdir()
    assert (tmp_path / "new" / "a.wav").read_bytes() == b"saved"
    assert (kept.read_bytes(), heard()) == (b"kept", "")
    assert f"audio_path={kept}" in report
    assert KEY not in report
    with pytest.raises(SpeechError, match="Cannot write"):
        say("lost", "--output", tmp_path)


@pytest.mark.parametrize(
    ("text", "blocked"),
    [
        ("让我考虑一下", True),
        ("让我们赢了", False),
        ("计划" + "好" * 88, False),
        ("计划" + "好" * 89, True),
        ("Let me rethink this.", True),
        ("I\N{RIGHT SINGLE QUOTATION MARK}ve decided: MAYBE left.", True),
        ("My plan " + "is to push the rock " * 5, True),
        ("Maybe, maybe not.", False),
        (
            "The planet took considerable pushing, and the flag is ours. " * 2 + "Let me know!",
            False,
        ),
    ],
)
def test_planning_is_told_from_commentary(text, blocked):
    assert bool(planning_markers(text)) is blocked


def test_planning_is_spoken_only_when_allowed(say, heard):
    with pytest.raises(Refusal, match="tts_guard=blocked_planning_narration"):
        say("Let me rethink")
    say("Let me rethink", "--allow-planning")
    assert heard() == "<Let me rethink>"


def test_a_failure_keeps_the_echo(service):
    service.replies.append((402, {}))
    done = subprocess.run(["puzzlehand", "say", "Baba wins"], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "Baba wins\n")
    assert "balance" in done.stderr


def test_closed_streams(heard):
    done = subprocess.run(
        "puzzlehand say hi >&-; puzzlehand say <&-", shell=True, capture_output=True
    )
    assert heard() == "<hi>"
    assert done.stderr.startswith(b"error: There is no text")


def test_the_next_player_is_tried_and_none_gets_the_key(say, install, monkeypatch, tmp_path):
    monkeypatch.delenv("MIMO_TTS_PLAYER")
    install("afplay", "exit 1")
    install("pw-play", f'echo "$MIMO_API_KEY" | cat "$1" - > {tmp_path}/played')
    say("hello")
    assert (tmp_path / "played").read_text(encoding="utf-8") == "hello\n"


def test_a_player_that_fails_or_is_missing(say, install, temp, monkeypatch):
    install("broken", 'echo "no $1 device" >&2; exit 3')
    with pytest.raises(SpeechError, match=r"status 3\. no such device"):
        say("hello", "--player", "broken such")
    monkeypatch.delenv("MIMO_TTS_PLAYER")
    monkeypatch.setattr(shutil, "which", lambda _: None)
    with pytest.raises(SpeechError, match="No audio player"):
        say("hello")
    assert list(temp.iterdir()) == []


def test_audio_is_removed_when_the_command_is_terminated(install, temp, tmp_path):
    install("endless", f"touch {tmp_path}/playing; exec sleep 600")
    with subprocess.Popen(["puzzlehand", "say", "--no-echo", "hi", "--player", "endless"]) as say:
        wait_until((tmp_path / "playing").exists)
        say.terminate()
    assert list(temp.iterdir()) == []


@pytest.mark.parametrize("text", ['--help me, "Baba" [[is]] you', "巴巴是你"])
def test_espeak_ng_makes_a_wav(say, service, temp, tmp_path, monkeypatch, text):
    program("espeak-ng")
    monkeypatch.setenv("MIMO_TTS_VOICE", "Chloe")
    say("--engine", "system", "--no-play", "--output", tmp_path / "a.wav", "--", text)
    with wave.open(str(tmp_path / "a.wav")) as audio:
        assert 0.5 < audio.getnframes() / audio.getframerate() < 5
        assert any(audio.readframes(audio.getnframes()))
    assert (service.requests, list(temp.iterdir())) == ([], [])


@pytest.mark.parametrize(
    ("system", "name", "script"),
    [
        ("macos", "say", '[ "$1 $2 $5 $7 $8" = "-v Zoe -o -f -" ] && cat > "$6"'),
        ("windows", "powershell", '[ "$SPEECH_VOICE" = Zoe ] && cat > "$SPEECH_WAV"'),
    ],
)
def test_other_system_voices_read_stdin(say, heard, install, monkeypatch, system, name, script):
    monkeypatch.setattr(system_voice, "current_system", lambda: system)
    install(name, script)
    say("--engine", "system", "--voice", "Zoe", "-o'; [[rate 9]]")
    assert heard() == "<-o'; [ [rate 9]]>"
