"""Writing a pack without touching anything that is already there."""

from collections.abc import Sequence
from pathlib import Path

from puzzlehand.core.errors import Error, Refusal
from puzzlehand.core.packs import LevelFile, write_manifest


def require_vacant(folder: Path) -> None:
    """Refuse a place where a pack cannot be written, before time goes into making one."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not nearest.is_dir():
        raise Refusal(f"{nearest} is a file. Nothing was written; give --out a new folder.")
    if nearest == folder and any(folder.iterdir()):
        raise Refusal(f"{folder} is not empty. Nothing was written; give --out a new folder.")


def write_pack(folder: Path, game: str, description: str, levels: Sequence[LevelFile]) -> None:
    """Write numbered levels and a manifest into a new or empty folder: all of them, or none."""
    require_vacant(folder)
    digits = max(2, len(str(len(levels))))
    written: list[Path] = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for number, level in enumerate(levels, start=1):
            path = folder / f"{number:0{digits}}{level.suffix}"
            with path.open("xb") as file:
                written.append(path)
                file.write(level.text.encode())
        write_manifest(folder, game, description)
        written.clear()
    except OSError as error:
        raise Error(
            f"Cannot write {error.filename or folder}: {error.strerror}. "
            "No level was kept; make room, or give --out another folder."
        ) from None
    finally:
        for path in written:
            path.unlink(missing_ok=True)
