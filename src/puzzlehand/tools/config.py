"""Tools that show and change the settings."""

from typing import Annotated

import msgspec

from puzzlehand.backends.spec import DEFAULT_PACK
from puzzlehand.core.report import Report, lines, pairs
from puzzlehand.runs.events import Header, PackMoved
from puzzlehand.runs.header import FIXED_SETTINGS, moved_pack, refuse_conflicts
from puzzlehand.tools.definition import AnyCall, Live, arg, tool


class ConfigStatus(Report):
    facts: dict[str, object]

    def text(self) -> str:
        return lines(pairs(**{key: value}) for key, value in self.facts.items())

    def json_value(self) -> object:
        return self.facts


class ConfigArguments(msgspec.Struct):
    create: Annotated[
        bool, arg("Write a live config from what is installed.", rare=True, pinned=True)
    ] = False
    set_current_run_id: Annotated[str, arg("Choose the run.", rare=True, pinned=True)] = ""


@tool(read_only=True)
def config_status(call: AnyCall, args: ConfigArguments) -> ConfigStatus:
    """Show the backend, pack, assist level and run."""
    if args.create:
        _create_config(call)
    if args.set_current_run_id:
        _switch_run(call, args.set_current_run_id)
    return describe_config(call)


class RunChoice(msgspec.Struct):
    run_id: Annotated[str, arg("Such as 001_claude.", positional=True, pinned=True)]


@tool(live=Live.STATE)
def set_current_run_id(call: AnyCall, args: RunChoice) -> ConfigStatus:
    """Choose the run to play in. A new id starts afresh."""
    _switch_run(call, args.run_id)
    return describe_config(call)


def _switch_run(call: AnyCall, run_id: str) -> None:
    call.settings = msgspec.structs.replace(call.settings, run_id=run_id)
    if header := call.workspace.header(call.settings):
        refuse_conflicts(header, call.settings)
        if moved_pack(call.spec, header, call.settings.flags.get("pack")):
            _ = call.session  # which journals the move
    elif call.settings.flags.keys() & FIXED_SETTINGS:
        # Later calls will not repeat these flags, so the run must begin now to keep them.
        _ = call.session
    call.workspace.select_run(call.settings, run_id, call.notices)


def _create_config(call: AnyCall) -> None:
    settings = call.settings
    backend = settings.flags.get("backend", "live")
    found = call.spec.real_game.discover_config(settings)
    ours = settings.config.keys() <= {"backend", "current_run_id"}
    if not ours:
        call.notices.append(f"{settings.config_path} exists, and was left as it is.")
        return
    header = call.workspace.header(settings)
    run_id = "" if header and header.backend != backend else settings.config.get("current_run_id")
    settings.save(backend=backend, **found, current_run_id=run_id or "")
    call.notices.append(f"Wrote {settings.config_path}")
    call.settings = call.workspace.settings(settings.flags)


def _pack_now(call: AnyCall, header: Header) -> str | None:
    moves = call.workspace.store(call.settings).open_journal().select([PackMoved])
    return [header.pack, *(move.pack for move, _ in moves if isinstance(move, PackMoved))][-1]


def describe_config(call: AnyCall) -> ConfigStatus:
    settings = call.settings
    header = call.workspace.header(settings)
    backend = header.backend if header else settings.backend or "sim"
    facts: dict[str, object] = {"config_path": str(settings.config_path), "backend": backend}
    if backend == "sim":
        default = call.spec.worlds().default_pack if call.is_campaign else DEFAULT_PACK
        facts["pack"] = _pack_now(call, header) if header else settings.pack or default
        if header and call.workspace.locked:  # people name a folder after its secret seed
            facts["pack"] = header.levels[0].place.world
    if call.is_campaign:
        facts["campaign"] = "true"
    facts |= {
        "assist": call.workspace.assist(settings),
        "current_run_id": settings.run_id or "",
        "home": str(settings.home),
    }
    if header and header.trial:  # a model that is measured has no use for the user's folders
        del facts["config_path"], facts["home"]
    else:
        facts |= call.spec.real_game.config_facts(settings)
    return ConfigStatus(facts)
