"""Baba's part of `doctor --report`: what the game and the mods left behind, but no whole level."""

import re
from collections.abc import Iterator

from puzzlehand.baba.levels.reader import read_level
from puzzlehand.baba.levels.slots import VALUES_FILE, read_slots
from puzzlehand.baba.live.exporter_format import export_sample
from puzzlehand.baba.live.game_file import GameFile
from puzzlehand.baba.live.link import Link
from puzzlehand.baba.live.mailbox import Mailbox
from puzzlehand.baba.live.mods import BRIDGE, EXPORTERS, PROBE
from puzzlehand.baba.live.probe import find_report
from puzzlehand.baba.live.replies import PROTOCOL
from puzzlehand.core.errors import Error
from puzzlehand.core.files import read_text
from puzzlehand.core.settings import Settings
from puzzlehand.desktop.checks import found_or_error

_MOST_REFUSALS = 50
_QUOTED_LINES = 12


def evidence(settings: Settings) -> dict[str, object]:
    link = Link(settings)
    mods = (BRIDGE, PROBE, *EXPORTERS)
    return {
        "bridge_protocol": PROTOCOL,
        "mods": [mod.file_name for mod in mods if mod.copies_in(link.installation)],
        "channel": found_or_error(lambda: link.channel_name),
        "key_settings": found_or_error(lambda: link.timing),
        "game_settings": found_or_error(lambda: link.game_settings),
        "probe": found_or_error(lambda: _probe(link)),
        "last_exchange": found_or_error(lambda: _last_exchange(link)),
        "last_fault": found_or_error(Mailbox(link.installation.mailbox).last_fault),
        "refused": found_or_error(lambda: [*dict.fromkeys(_refusals(link))][:_MOST_REFUSALS]),
    }


def _probe(link: Link) -> dict[str, str] | None:
    report = find_report(link.installation, link.game_settings.world)
    return report.entries if report else None


def _last_exchange(link: Link) -> object:
    if link.channel_name == "bridge":
        return Mailbox(link.installation.mailbox).last_exchange()
    return export_sample(GameFile(link.state_path, dict).read(), EXPORTERS)


def _refusals(link: Link) -> Iterator[str]:
    """What the readers cannot take of the world that was played last."""
    link.installation.require()
    values = link.installation.data / VALUES_FILE
    try:
        read_slots(values)
    except Error as error:
        yield str(error)
        if place := re.search(r"after line (\d+)", str(error)):
            lines = enumerate(read_text(values, errors="replace").split("\n"), start=1)
            quoted = list(lines)[int(place[1]) - 1 :][:_QUOTED_LINES]
            yield from (f"{VALUES_FILE}, line {number}: {line[:120]!r}" for number, line in quoted)
        return
    for path in sorted(link.installation.world_folder(link.game_settings.world).glob("*.l")):
        try:
            yield from (f"{path.name}: {warning}" for warning in read_level(path).warnings)
        except Error as error:
            yield str(error)
