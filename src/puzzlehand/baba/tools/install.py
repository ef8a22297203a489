"""Tools that put our mods into the real game, and read what the canary saw."""

import time
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from puzzlehand.baba.live.config import refreshed_flags
from puzzlehand.baba.live.installation import Installation
from puzzlehand.baba.live.installer import Change, Installer
from puzzlehand.baba.live.link import Link
from puzzlehand.baba.live.mods import BRIDGE, PROBE
from puzzlehand.baba.live.probe import await_report
from puzzlehand.baba.tools.position import BabaCall
from puzzlehand.core.errors import InputError
from puzzlehand.core.report import Report, lines, pairs
from puzzlehand.tools.definition import Live, arg, tool
from puzzlehand.tools.moving import DryRun

World = Annotated[str, arg("A world's folder name; by default the one played last.")]


class InstallArguments(msgspec.Struct):
    scope: Annotated[
        Literal["global", "world", "both"] | None,
        arg("Data/Lua, a world's Lua folder, or both. Default: global, and both to uninstall."),
    ] = None
    world: World = ""
    probe: Annotated[bool, arg("Install the canary mod instead; see read-probe.")] = False
    uninstall: Annotated[bool, arg("Remove our mods, and put the folder back as it was.")] = False
    force: Annotated[bool, arg("Replace a file that is not ours, keeping a backup.")] = False
    dry_run: DryRun = False


class InstallReport(Report, kw_only=True):
    facts: dict[str, object]
    changes: list[Change]
    flags: dict[str, bool]
    next: str

    def text(self) -> str:
        changes = ((change.action, change.path) for change in self.changes)
        entries = [*self.facts.items(), *changes, *self.flags.items(), ("next", self.next)]
        return lines(pairs(**{key: value}) for key, value in entries)


@tool(listed=False, live=Live.FILES)
def install_exporter(call: BabaCall, args: InstallArguments) -> InstallReport:
    """Install the mod through which puzzlehand reads and plays the real game."""
    link = Link(call.settings)
    installation = link.installation
    installer = Installer(installation, force=args.force, dry_run=args.dry_run)
    scope = args.scope or ("both" if args.uninstall else "global")
    world = args.world or link.game_settings.world
    everywhere = args.uninstall and not args.world
    folders = _mod_folders(installation, scope, None if everywhere else world)
    mod = PROBE if args.probe else BRIDGE
    changes = installer.uninstall(folders) if args.uninstall else installer.install(mod, folders)
    if not (args.uninstall or installation.takes_mods):
        call.notices.append("There is no Data/modsupport.lua, so this build may not load mods.")
    return InstallReport(
        facts={
            "data_dir": installation.data,
            "artifact": "probe" if args.probe else "exporter",
            "scope": scope,
            "world": world,
            "state_storage": installation.mailbox,
            "target": [folder / mod.file_name for folder in folders],
            "dry_run": args.dry_run,
        },
        changes=changes,
        flags=refreshed_flags(call.settings),
        next=_next_step(args),
    )


def _mod_folders(installation: Installation, scope: str, world: str | None) -> list[Path]:
    shared, *of_worlds = installation.mod_folders()
    if scope == "global":
        return [shared]
    if world:
        folder = installation.world_folder(world)
        if not folder.is_dir():
            raise InputError(f"{folder} is no world. Nothing was changed; correct --world.")
        of_worlds = [folder / "Lua"]
    return [shared, *of_worlds] if scope == "both" else of_worlds


def _next_step(args: InstallArguments) -> str:
    if args.dry_run:
        return "nothing was changed; run this again without --dry-run"
    if args.uninstall:
        return "restart the game, if it is running"
    check = "puzzlehand baba read-probe" if args.probe else "puzzlehand doctor baba"
    return f"restart the game, then run: {check}"


class ProbeArguments(msgspec.Struct):
    world: World = ""
    wait: Annotated[bool, arg("Wait for the probe's next report.")] = False
    since_mtime: Annotated[float | None, arg("With wait: a report newer than this.")] = None


class ProbeReport(Report, kw_only=True):
    probe_path: str
    schema: str
    source: str
    sequence: str
    world: str
    level: str
    loaded: str
    missing: list[str] | None
    """The hooks and functions that the bridge would use, and this build lacks."""


@tool(read_only=True, listed=False)
def read_probe(call: BabaCall, args: ProbeArguments) -> ProbeReport:
    """Show what the canary mod reported: whether the game runs mods, and what its build lacks."""
    link = Link(call.settings)
    link.installation.require()
    after, timeout = 0.0, 0.0
    if args.wait:
        after = time.time() if args.since_mtime is None else args.since_mtime
        timeout = link.timing.timeout
    world = args.world or link.game_settings.world
    found = await_report(link.installation, world, after, timeout)
    names = ("schema", "source", "sequence", "world", "level", "loaded")
    missing = found.entries.get("missing")
    return ProbeReport(
        probe_path=str(found.path),
        missing=None if missing is None else list(filter(None, missing.split(","))),
        **{name: found.entries.get(name, "") for name in names},
    )
