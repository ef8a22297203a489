"""Seals an agent's program with bubblewrap: it sees the machine as it is, less the answers.

Hiding a few folders, and not showing a few, keeps every interpreter, model cache and login working.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import platformdirs

_ISOLATION = (
    *("--bind", "/", "/"),
    *("--dev", "/dev"),  # with no disks to read
    *("--unshare-pid", "--proc", "/proc"),  # with no way in through another process's files
    *("--unshare-user", "--cap-drop", "ALL"),  # so that root cannot undo a mount
    "--die-with-parent",
)
_GRAPHICS_CARDS = ("nvidia*", "dri", "kfd", "dxg")
_REVEALING_IN_A_CHECKOUT = ("src", "native", "build", "dist", "tests", ".git")
_LEVEL_FILE = re.compile(r".*\.(txt|json|lvl|l|ld|png)", re.I)
_CONTAINER_TOOLS = ("docker", "podman", "docker-compose", "podman-compose", "nerdctl", "kubectl")
_OPENS_A_CONTAINER = re.compile(r"-[dit]*v.*|--(volume|volumes-from|mount|privileged|pid)(=.*)?")


def is_available() -> bool:
    program = shutil.which("bwrap") if sys.platform == "linux" else None
    return program is not None and _works(program)


@cache
def _works(program: str) -> bool:
    """Many containers have the program, and forbid what it does."""
    trial = [program, *_ISOLATION, sys.executable, "-I", "-S", "-c", ""]
    return subprocess.run(trial, stdin=subprocess.DEVNULL, capture_output=True).returncode == 0


def runs_elsewhere(words: Sequence[str]) -> bool:
    """A sandbox around such a launcher would not hold the agent."""
    return Path(words[0]).stem in ("ssh", *_CONTAINER_TOOLS)


def why_unsealed(words: Sequence[str]) -> str | None:
    """None if this command line can be sealed on this machine."""
    if _is_container(words):
        opened = next(filter(_OPENS_A_CONTAINER.fullmatch, words), None)
        return opened and f"{opened.partition('=')[0]} may show its container this machine's files"
    if runs_elsewhere(words):
        return f"nothing here can tell what it sees at the other end of {Path(words[0]).stem}"
    if is_available():
        return None
    if sys.platform == "linux":
        return "bubblewrap is not installed, or may not make a sandbox here"
    return "bubblewrap runs on Linux alone; a container seals it on any system"


def _is_container(words: Sequence[str]) -> bool:
    """A new one that its command line describes whole. `compose` keeps its mounts in a file."""
    is_run = [word for word in words[1:3] if word != "container"][:1] == ["run"]
    return Path(words[0]).stem in ("docker", "podman") and is_run


def sealed(
    words: Sequence[str], folder: Path, answers: Sequence[Path], pack: Path | None, handout: Path
) -> list[str]:
    """The command line that runs `words` in `folder`, out of sight of `answers` and our code.

    `handout` is the agent's own, among those of other agents.
    """
    folder = folder.resolve()
    named = _real(folder / word for word in words[1:])
    hidden = [*answers, *_other_homes(), *_our_code(Path(words[0]), folder, named), handout.parent]
    hidden += [*_bundles_in(folder), *filter(None, map(_history_of, [*answers, pack]))]
    shown = [handout]
    if pack and any(path.is_relative_to(pack.resolve()) for path in [folder, Path(words[0])]):
        shown += [path for path in pack.iterdir() if not _LEVEL_FILE.fullmatch(path.name)]
    if pack:
        hidden += [pack, *_linked_levels(pack)]
    # What the agent wrote in our Python would run outside the sandbox.
    mounts = [("--ro-bind", path, path) for path in _real(map(Path, {sys.prefix, sys.base_prefix}))]
    cards = [path for name in _GRAPHICS_CARDS for path in Path("/dev").glob(name)]
    mounts += [("--dev-bind", path, path) for path in cards]
    arguments = [str(word) for mount in mounts for word in mount]
    arguments += _hiding(_real(hidden), _real(shown))
    return [str(shutil.which("bwrap")), *_ISOLATION, *arguments, "--chdir", str(folder), *words]


def _hiding(hidden: list[Path], shown: list[Path]) -> Iterator[str]:
    """Outer paths first, so that what is said of an inner one holds."""
    for path in sorted({*hidden, *shown}):
        if path in shown:
            yield from ("--bind", str(path), str(path))
        elif path.is_dir():
            yield from ("--tmpfs", str(path))
        else:
            yield from ("--ro-bind", os.devnull, str(path))


def _real(paths: Iterable[Path]) -> list[Path]:
    return [path.resolve() for path in paths if os.path.exists(path)]  # noqa: PTH110 (never raises)


def _linked_levels(pack: Path) -> list[Path]:
    """Their files lie elsewhere."""
    with suppress(OSError), os.scandir(pack) as entries:
        return [Path(it) for it in entries if it.is_symlink() and _LEVEL_FILE.fullmatch(it.name)]
    return []


def _bundles_in(folder: Path) -> Iterator[Path]:
    """`export` writes to the current folder, and a bundle holds solutions."""
    for path in folder.glob("*.zip"):
        with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
            if "bundle.json" in archive.namelist():
                yield path


@cache
def _history_of(folder: Path | None) -> Path | None:
    """The git repository that has committed any of a folder's files."""
    if folder is None or not shutil.which("git"):
        return None

    def git(*words: str) -> str:
        command = ["git", "-C", str(folder), *words]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
        return os.fsdecode(done.stdout).strip()

    is_tracked = git("rev-list", "--all", "-1", "--", ".")
    return folder / git("rev-parse", "--git-common-dir") if is_tracked else None


def _other_homes() -> list[Path]:
    usual = platformdirs.user_data_path("puzzlehand", appauthor=False)
    return [usual / "runs", platformdirs.user_cache_path("puzzlehand", appauthor=False)]


def _our_code(program: Path, folder: Path, named: list[Path]) -> Iterator[Path]:
    """Each copy of puzzlehand within easy reach, and the checkouts that they were built from."""
    ours = Path(__file__).parents[2]
    checkouts = {*ours.parents, folder, *folder.parents}
    yield ours
    for site in _site_folders(program, folder):
        yield site / "puzzlehand"
        for origin in site.glob("puzzlehand-*.dist-info/direct_url.json"):
            with suppress(OSError, ValueError, KeyError):
                source = Path(unquote(urlsplit(json.loads(origin.read_bytes())["url"]).path))
                checkouts.add(source)
                if source.suffix == ".whl":
                    yield source
    for checkout in checkouts:
        if _real([checkout / "src" / "puzzlehand" / "bench"]):
            parts = _real(checkout / name for name in _REVEALING_IN_A_CHECKOUT)
            own = [folder, program, *named]
            yield checkout / "src" / "puzzlehand"
            yield from (it for it in parts if not any(path.is_relative_to(it) for path in own))


def _site_folders(program: Path, folder: Path) -> set[Path]:
    on_path = [Path(entry) for entry in os.get_exec_path()]
    launchers = _real(entry / "puzzlehand" for entry in on_path)
    prefixes = {path.parent for path in on_path} | {Path.home() / ".local"}
    prefixes |= {path.parent.parent for path in [program, *launchers]}
    prefixes |= {path.parent for path in folder.glob("*/pyvenv.cfg")}
    found = {site for prefix in prefixes for site in prefix.glob("lib/python*/*-packages")}
    return found | {Path(entry) for entry in sys.path if entry.endswith("-packages")}
