"""`puzzlehand say`: echo a text and speak it."""

import contextlib
import os
import re
import sys
from collections.abc import Callable
from typing import Any

import click
import msgspec
from click.core import ParameterSource

from puzzlehand.core.errors import Error, InputError, Refusal
from puzzlehand.core.files import decode_text, read_text, user_path
from puzzlehand.core.limits import MAX_FILE_BYTES, check_file_size
from puzzlehand.speech import request, streams
from puzzlehand.speech.guard import planning_markers
from puzzlehand.speech.request import Speech

_Decorator = Callable[[Callable[..., None]], Callable[..., None]]
_LOOKS_LIKE_A_FLAG = re.compile(r"--[a-z][\w-]*(=\S*)?")


class _Options(msgspec.Struct):
    """The options that are about getting the text and starting, not about the speech itself."""

    words: tuple[str, ...]
    text_file: str | None
    cleanup_text_file: bool
    no_echo: bool
    allow_planning: bool
    background: bool
    background_log: str | None
    tee: bool
    keep_ansi: bool
    max_speech_chars: int
    cwd: str | None
    no_voice: bool


class _TextCommand(click.Command):
    """Takes `-5 degrees` as text, and still refuses a mistyped flag."""

    ignore_unknown_options = True

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.help_option_names = ["--help"]  # or any text with a dash and an h would ask for help
        flags = args[: args.index("--")] if "--" in args else args[:]
        rest = super().parse_args(ctx, ["--help"] if args == ["-h"] else args)
        for word in ctx.params["words"]:
            if word in flags and _LOOKS_LIKE_A_FLAG.fullmatch(word):
                flag = word.partition("=")[0]
                raise click.UsageError(f"No such option: {flag}. To speak it, put -- first.", ctx)
        return rest


def _flag(name: str, text: str) -> _Decorator:
    return click.option(name, is_flag=True, help=text)


def _setting(name: str, variable: str, text: str, default: str | None = None) -> _Decorator:
    return click.option(
        name, envvar=variable, default=default, help=text, show_envvar=True, show_default=True
    )


@click.command("say", cls=_TextCommand)
@click.argument("words", nargs=-1, metavar="[TEXT]...")
@click.option("--text-file", metavar="FILE", help="Read the text from this file.")
@_flag("--cleanup-text-file", "Delete that file once it is read.")
@_flag("--no-echo", "Do not print the text.")
@_flag("--allow-planning", "Speak even text that reads as private planning.")
@_flag("--background", "Return at once; a detached process speaks, after earlier ones.")
@click.option("--background-log", metavar="FILE", help="Where that process reports.")
@_flag("--tee", "Pass stdin through as it arrives, then speak it in the background.")
@_flag("--keep-ansi", "With --tee, leave terminal codes in the spoken text.")
@click.option("--max-speech-chars", type=click.IntRange(0), default=0, help="Speak only so many.")
@click.option("--cwd", metavar="FOLDER", help="Speak from this folder.")
@click.option(
    "--engine",
    type=click.Choice(["mimo", "system"]),
    default="mimo",
    help="Xiaomi's MiMo service (the default), or this machine's offline voice.",
)
@_setting("--style", "MIMO_TTS_STYLE", "How to speak, in words.")
@_setting("--voice", "MIMO_TTS_VOICE", "The voice.", request.DEFAULT_VOICE)
@_flag("--no-voice", "Name no voice, as the voice design model needs.")
@_setting("--model", "MIMO_TTS_MODEL", "The model.", request.DEFAULT_MODEL)
@_setting("--base-url", "MIMO_BASE_URL", "The service.", request.DEFAULT_BASE_URL)
@_setting("--ca-file", "MIMO_CA_FILE", "Certificates to trust in place of the system's.")
@_setting("--player", "MIMO_TTS_PLAYER", "A command to run with the audio file's path.")
@click.option(
    "--api-key-env",
    default=request.DEFAULT_KEY_VARIABLE,
    show_default=True,
    help="The variable that holds the key.",
)
@click.option("--audio-format", type=click.Choice(["wav", "mp3", "pcm", "pcm16"]), default="wav")
@click.option("--timeout", type=float, default=120, show_default=True, help="Seconds to wait.")
@click.option("--output", metavar="FILE", help="Save the audio here.")
@_flag("--no-play", "Do not play the audio.")
@_flag("--keep-audio", "Keep the temporary audio file, and print its path.")
@_flag("--dry-run", "Describe the request on stderr, and send nothing.")
@_flag("--verbose", "Describe the request and the audio on stderr.")
def command(**given: Any) -> None:
    """Print TEXT, or else stdin, and speak it."""
    options = _Options(**{name: given.pop(name) for name in _Options.__struct_fields__})
    if bool(options.words) + bool(options.text_file) + options.tee > 1:
        raise InputError("Give only one of TEXT, --text-file and --tee. Nothing was spoken.")
    if options.tee:
        _tee(options, given)
        return
    text = _read(options)
    if not text:
        raise InputError("There is no text to speak. Give it as TEXT, --text-file or stdin.")
    _guard(text, options)
    if not options.no_echo:
        streams.echo(f"{text}\n".encode())
    _start(_speech(text, options, given), options)


def _tee(options: _Options, given: dict[str, Any]) -> None:
    text = decode_text(streams.pass_through(), "stdin", errors="replace")
    text = (text if options.keep_ansi else streams.strip_ansi(text)).strip()
    try:
        if text:
            _guard(text, options)
            _start(_speech(text, options, given), options)
    except Error as error:  # the pipeline has done its work, and must not be seen to fail
        click.echo(error, err=True)


def _read(options: _Options) -> str:
    if options.words:
        return _encodable(" ".join(options.words)).strip()
    if options.text_file:
        path = user_path(options.text_file)
        text = read_text(path)
        if options.cleanup_text_file:
            with contextlib.suppress(OSError):
                path.unlink()
        return text.strip()
    data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if sys.stdin else b""
    check_file_size("stdin", len(data))
    return decode_text(data, "stdin", errors="replace").strip()


def _encodable(argument: str) -> str:
    return os.fsencode(argument).decode(errors="replace")


def _guard(text: str, options: _Options) -> None:
    if not options.allow_planning and (markers := planning_markers(text)):
        raise Refusal(
            f"tts_guard=blocked_planning_narration\nThis reads as planning ({', '.join(markers)}) "
            "and was not spoken. Say what happened in the game, or add --allow-planning."
        )


def _speech(text: str, options: _Options, given: dict[str, Any]) -> Speech:
    if not 0 < given["timeout"] <= 86400:
        raise Refusal("--timeout must be above 0 and at most 86400 seconds. Nothing was spoken.")
    source = click.get_current_context().get_parameter_source("voice")
    is_a_mimo_voice = source is not ParameterSource.COMMANDLINE
    if options.no_voice or (given["engine"] == "system" and is_a_mimo_voice):
        given["voice"] = None
    for name in ("output", "ca_file"):
        given[name] = given[name] and str(user_path(given[name]))
    fields: dict[str, Any] = {
        name: _encodable(value) if isinstance(value, str) else value
        for name, value in given.items()
    }
    return Speech(text[: options.max_speech_chars or None], **fields)


def _start(speech: Speech, options: _Options) -> None:
    if options.cwd:
        try:
            os.chdir(user_path(options.cwd))
        except OSError as error:
            raise InputError(f"Cannot use --cwd {options.cwd}: {error.strerror}.") from None
    if not (options.background or options.tee):
        from puzzlehand.speech.speaking import speak

        speak(speech)
        return
    from puzzlehand.speech.background import speak_in_background

    log = user_path(options.background_log) if options.background_log else None
    speak_in_background(speech, log)
    _tell_what_the_log_will_say(speech)


def _tell_what_the_log_will_say(speech: Speech) -> None:
    try:
        if speech.dry_run:
            click.echo(speech.describe(), err=True)
        elif speech.engine == "mimo":
            speech.api_key()
    except Error as error:
        click.echo(error, err=True)
