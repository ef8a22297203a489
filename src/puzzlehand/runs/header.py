"""Fixing a run's settings when it begins, and holding later calls to them."""

from typing import Any

from puzzlehand.backends.protocol import Place
from puzzlehand.backends.spec import GameSpec
from puzzlehand.core.errors import Error, InputError, Refusal
from puzzlehand.core.files import user_path
from puzzlehand.core.hashing import content_hash
from puzzlehand.core.packs import Pack
from puzzlehand.core.settings import Settings
from puzzlehand.core.version import VERSION
from puzzlehand.runs.events import FORMAT, Header, PackLevel

FIXED_SETTINGS = {"backend", "pack", "assist", "seed"}
DEFAULT_PACK = "starter"
_BUILT_IN_PACKS = (DEFAULT_PACK, "standard")


def pack_reference(name_or_path: str) -> str:
    """A built-in pack's name, or a path that means the same from any folder."""
    if name_or_path in _BUILT_IN_PACKS or not user_path(name_or_path).exists():
        return name_or_path
    return str(user_path(name_or_path).resolve())


def list_levels(pack: Pack[Any], notices: list[str]) -> list[PackLevel]:
    """One unreadable file does not close a whole world; the pack's hash shows what is in it."""
    levels, faults = [], []
    for level_id in pack.level_ids():
        try:
            level = pack.load(level_id)
        except Error as error:
            faults.append(error)
            continue
        place = Place(pack.world, level_id, level.name, level.content_hash(), level.par)
        levels.append(PackLevel(place, level.band))
    if not levels:
        raise faults[0] if faults else InputError(f"The pack {pack.world} holds no level files.")
    notices += [f"Left out of the pack: {fault}" for fault in faults[:5]]
    if faults[5:]:
        notices.append(f"{len(faults) - 5} more unreadable levels were left out.")
    return levels


def pack_hash(levels: list[PackLevel]) -> str:
    return content_hash(
        [(each.place.level, each.place.content_hash, each.place.par, each.band) for each in levels]
    )


def new_header(
    spec: GameSpec[Any, Any], settings: Settings, run_id: str, proctored: bool, notices: list[str]
) -> Header:
    header = Header(
        format=FORMAT,
        version=VERSION,
        game=spec.name,
        run_id=run_id,
        backend=settings.backend or "sim",
        assist=settings.assist or spec.default_assist,
        seed=settings.seed or 0,
        rules_version=spec.rules_version(),
        proctored=proctored,
    )
    if header.backend == "sim":
        header.pack = pack_reference(settings.pack or DEFAULT_PACK)
        header.levels = list_levels(spec.open_pack(header.pack), notices)
        header.pack_hash = pack_hash(header.levels)
    return header


def refuse_conflicts(header: Header, settings: Settings) -> None:
    if header.game != settings.game:
        raise Refusal(
            f"Run {header.run_id} is fixed to game={header.game}. Nothing changed; give "
            f"{settings.game} another run id with set_current_run_id."
        )
    pack = pack_reference(settings.pack) if settings.pack and header.pack else None
    for name, fixed, wanted in (
        ("backend", header.backend, settings.backend),
        ("pack", header.pack, pack),
        ("assist", header.assist, settings.assist),
        ("seed", header.seed, settings.seed),
    ):
        if wanted is not None and wanted != fixed:
            raise Refusal(
                f"Run {header.run_id} is fixed to {name}={fixed}, but the settings say {wanted}. "
                "Nothing changed; drop that setting, or start another run with set_current_run_id."
            )
