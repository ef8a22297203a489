"""Fixing a run's settings when it begins, and holding later calls to them."""

from collections.abc import Collection
from typing import Any

from puzzlehand.backends.pack_levels import LevelMissing, PackLevels
from puzzlehand.backends.protocol import Place
from puzzlehand.backends.spec import DEFAULT_PACK, GameSpec
from puzzlehand.core.errors import Error, InputError, LimitError, Refusal
from puzzlehand.core.files import user_path
from puzzlehand.core.game import Level
from puzzlehand.core.hashing import content_hash
from puzzlehand.core.settings import Assist, Settings
from puzzlehand.core.text_levels import name_without_seed
from puzzlehand.core.version import TOOLS_VERSION, VERSION
from puzzlehand.runs.events import FORMAT, Header, LeftOut, PackLevel, Release

FIXED_SETTINGS = {"backend", "pack", "assist", "seed", "campaign", "campaign_save"}


def this_release(spec: GameSpec[Any, Any]) -> Release:
    return Release(VERSION, spec.rules_version(), TOOLS_VERSION)


def pack_reference(spec: GameSpec[Any, Any], name_or_path: str) -> str:
    """A built-in pack's name, or a path that means the same from any folder."""
    if name_or_path in spec.built_in_packs or not user_path(name_or_path).exists():
        return name_or_path
    return str(user_path(name_or_path).resolve())


def scored_level(
    spec: GameSpec[Any, Any], pack: str | None, world: str, level_id: str, level: Level[Any]
) -> PackLevel:
    """The level as a header lists it. Refuses one that the simulator cannot be trusted with."""
    if reason := spec.why_unscored(level):
        raise InputError(f"Level {level_id} cannot be scored. {reason}")
    proven = level.par is not None and (level.par_proven or pack in spec.built_in_packs)
    place = Place(world, level_id, level.name, level.content_hash(), level.par, par_proven=proven)
    return PackLevel(place, level.band, level.depth)


def list_levels(spec: GameSpec[Any, Any], name: str) -> tuple[list[PackLevel], list[LeftOut]]:
    """A pack's levels, and those that cannot be scored. One such does not close a whole world."""
    pack = spec.open_pack(name)
    levels, left_out, faults = [], [], list[Error]()
    for level_id in pack.level_ids():
        try:
            levels.append(scored_level(spec, name, pack.world, level_id, pack.load(level_id)))
        except Error as error:
            faults.append(error)
            left_out.append(LeftOut(level_id, str(error), isinstance(error, LimitError)))
    if not levels:
        raise faults[0] if faults else InputError(f"The pack {pack.world} holds no level files.")
    return levels, left_out


def pack_hash(levels: list[PackLevel]) -> str:
    return content_hash(
        [(each.place.level, each.place.content_hash, each.place.par, each.band) for each in levels]
    )


def blank_header(
    spec: GameSpec[Any, Any], run_id: str, assist: Assist | None, seed: int | None
) -> Header:
    """Of a proctored run on the simulator, which has no levels yet."""
    return Header(
        format=FORMAT,
        version=VERSION,
        game=spec.name,
        run_id=run_id,
        backend="sim",
        assist=assist or spec.default_assist,
        seed=seed or 0,
        rules_version=spec.rules_version(),
        tools_version=TOOLS_VERSION,
        proctored=True,
    )


def new_header(
    spec: GameSpec[Any, Any], settings: Settings, run_id: str, proctored: bool, notices: list[str]
) -> Header:
    header = blank_header(spec, run_id, settings.assist, settings.seed)
    header.backend, header.proctored = settings.backend or "sim", proctored
    if header.is_simulated and settings.campaign:
        _fix_campaign(spec, settings, header)
    elif header.is_simulated:
        header.pack = pack_reference(spec, settings.pack or DEFAULT_PACK)
        header.levels, header.left_out = list_levels(spec, header.pack)
        header.pack_hash = pack_hash(header.levels)
    notices += [f"Left out of the pack: {each.reason}" for each in header.left_out[:5]]
    if more := len(header.left_out[5:]):
        notices.append(f"{more} more levels were left out; the scorecard lists them.")
    return header


def _fix_campaign(spec: GameSpec[Any, Any], settings: Settings, header: Header) -> None:
    worlds = spec.worlds()
    header.pack = pack_reference(spec, settings.pack or worlds.default_pack)
    save = user_path(settings.campaign_save).resolve() if settings.campaign_save else None
    campaign, errors = worlds.begin(header.pack, save, spec.why_unscored)
    header.campaign = campaign
    header.left_out = [LeftOut(level, str(error)) for level, error in errors.items()]
    files = [(place.level.lower(), place.content_hash, place.par) for place in campaign.places]
    start = campaign.first_level, campaign.saved
    header.pack_hash = content_hash((files, sorted(campaign.faults), start, campaign.totals))
    world = campaign.places[0].world
    header.levels = [PackLevel(Place(world, "campaign", world, header.pack_hash))]


def names_with_seeds(header: Header) -> dict[str, str]:
    """A run from release 0.1 may have a generator's seed in its stored names. Gives safe ones."""
    if header.tools_version > 1:
        return {}
    safe = {}
    for place in (level.place for level in header.levels):
        if (name := name_without_seed(place.name)) != place.name:
            safe[place.name] = name
            if len(seed := place.name.split()[1].partition("-")[0]) > 2 and seed in place.world:
                safe[place.world] = "generated"
    return safe


def refuse_conflicts(header: Header, settings: Settings) -> None:
    if header.game != settings.game:
        raise Refusal(
            f"Run {header.run_id} is fixed to game={header.game}. Nothing changed; give "
            f"{settings.game} another run id with set_current_run_id."
        )
    for name in ("backend", "assist", "seed"):
        if (wanted := getattr(settings, name)) not in (None, getattr(header, name)):
            raise _conflict(header, name, wanted)
    if header.is_simulated and settings.campaign not in (None, header.campaign is not None):
        raise _conflict(header, "campaign", settings.campaign)
    # In a config or a variable, it is for new runs only.
    save = settings.flags.get("campaign_save")
    if header.campaign and save and str(user_path(save).resolve()) != header.campaign.save_file:
        raise Refusal(
            f"Run {header.run_id} began from {header.campaign.save_file or 'a new game'}, not "
            f"from {save}. Nothing changed; start another run with set_current_run_id."
        )


def moved_pack(
    spec: GameSpec[Any, Any], header: Header, named: str | None, earlier: Collection[str] = ()
) -> str | None:
    """The pack that was named, if it is a new place of the run's levels. Refuses any other."""
    if not (named and header.is_simulated) or (pack := pack_reference(spec, named)) == header.pack:
        return None
    levels = PackLevels(spec, pack)
    lacking = "world"
    try:
        if header.campaign:
            spec.worlds().files(pack, header.campaign)
        for level in () if header.campaign else header.levels:
            lacking = level.place.level
            levels.find(level.place)
    except LevelMissing:
        if pack in earlier:  # a config may still say where the pack was
            return None
        raise _conflict(header, "pack", f"{pack}, which lacks its {lacking}") from None
    return pack


def _conflict(header: Header, name: str, wanted: object) -> Refusal:
    fixed = header.campaign is not None if name == "campaign" else getattr(header, name)
    return Refusal(
        f"Run {header.run_id} is fixed to {name}={fixed}, but the settings say "
        f"{wanted}. Nothing changed; drop that setting, or start another run with "
        "set_current_run_id."
    )
