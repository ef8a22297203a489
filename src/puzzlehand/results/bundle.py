"""The bundle format: a zip file of one result. Anyone may have made one that we open."""

import io
import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec

from puzzlehand.core.errors import InputError, LimitError, Refusal
from puzzlehand.core.files import parse_json, replace_file, user_path
from puzzlehand.core.limits import MAX_FILE_BYTES, check_format
from puzzlehand.core.settings import find_home, run_folder
from puzzlehand.core.version import VERSION

FORMAT = 1
SUFFIX = ".zip"
MAX_BYTES = 512 * 1024 * 1024
MAX_FILES = 100_000
SPOILER = "This bundle reveals solutions: its journals hold every move that was played."

_MANIFEST = "bundle.json"
_README = "README.txt"
_MEMBER = re.compile(
    r"runs/(?P<run>[^/]+)/(bench\.json|journal\.jsonl|transcript\.jsonl"
    r"|levels/[^./\\:\x00-\x1f][^/\\:\x00-\x1f]*)"
)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, KeyError, ValueError)


class Manifest(msgspec.Struct):
    format: int
    id: str
    version: str
    has_levels: bool
    files: list[str]


class _Versioned(msgspec.Struct):
    format: int


def write_bundle(home: Path, out: Path, name: str, *, has_levels: bool) -> Manifest:
    paths = sorted(path for path in home.rglob("*") if path.is_file())
    _check_size(out, len(paths), sum(path.stat().st_size for path in paths))
    files = [path.relative_to(home).as_posix() for path in paths]
    manifest = Manifest(FORMAT, name, VERSION, has_levels, files)
    how = "puzzlehand verify FILE.zip" + ("" if has_levels else " --pack YOUR_COPY_OF_THE_LEVELS")
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as bundle:
        bundle.writestr(_README, f"A puzzlehand result. Check it with: {how}\n{SPOILER}\n")
        bundle.writestr(_MANIFEST, msgspec.json.encode(manifest))
        for file in files:
            bundle.write(home / file, file)
    replace_file(out, data.getvalue())
    return manifest


def is_bundle(name: str) -> bool:
    """A run may have an id that ends like one."""
    if not name.lower().endswith(SUFFIX):
        return False
    return user_path(name).is_file() or not (find_home() / "runs" / name).is_dir()


@contextmanager
def located(name: str) -> Iterator[tuple[Path, str]]:
    """The home and the id of a result that is given by its id or as a bundle."""
    if is_bundle(name):
        with unpacked([name]) as (home, (run_id,)):
            yield home, run_id
    else:
        yield find_home(), name


@contextmanager
def unpacked(names: Sequence[str]) -> Iterator[tuple[Path, list[str]]]:
    """A temporary home that holds these bundles, and their ids."""
    with tempfile.TemporaryDirectory(prefix="puzzlehand-") as home:
        yield Path(home), [_unpack(user_path(name), Path(home)) for name in names]


def _unpack(path: Path, home: Path) -> str:
    if not path.is_file():
        raise InputError(f"{path} does not exist. Check the path.")
    _check_size(path, 0, path.stat().st_size)
    try:
        with zipfile.ZipFile(path) as bundle:
            members = bundle.infolist()
            # zipfile gives no more of a member than the size that it declares.
            _check_size(path, len(members), sum(member.file_size for member in members))
            manifest = _manifest(bundle, path)
            if run_folder(home, manifest.id).exists():
                raise Refusal(f"Two of the bundles are named {manifest.id}. Open one at a time.")
            for name in manifest.files:
                (home / name).parent.mkdir(parents=True, exist_ok=True)
                with bundle.open(name) as source, (home / name).open("xb") as target:
                    shutil.copyfileobj(source, target)
    except InputError:
        raise
    except (*_DAMAGE, OSError) as error:
        raise InputError(
            f"{path} is damaged, or is no puzzlehand bundle ({error}). Get it again, or make "
            "one with puzzlehand export."
        ) from None
    return manifest.id


def _manifest(bundle: zipfile.ZipFile, path: Path) -> Manifest:
    with bundle.open(_MANIFEST) as file:
        text = file.read(MAX_FILE_BYTES).decode()
    check_format(path, "bundle", parse_json(text, path, _Versioned).format, FORMAT)
    manifest = parse_json(text, path, Manifest)
    held = {name for name in bundle.namelist() if not name.endswith("/")} - {_MANIFEST, _README}
    if stray := held.symmetric_difference(manifest.files):
        raise ValueError(f"its list of files and its files differ on {min(stray)[:80]!r}")
    own = re.compile(rf"{re.escape(manifest.id)}(\.[0-9]+\.[0-9]+)?")
    for name in manifest.files:
        if not ((member := _MEMBER.fullmatch(name)) and own.fullmatch(member["run"])):
            raise ValueError(f"{name[:80]!r} has no place in one")
    return manifest


def _check_size(path: Path, files: int, size: int) -> None:
    if files > MAX_FILES or size > MAX_BYTES:
        raise LimitError(
            f"{path} is over a bundle's limit of {MAX_FILES:,} files and {MAX_BYTES >> 20} MB "
            "once unpacked. Export fewer levels or repeats at a time."
        )
