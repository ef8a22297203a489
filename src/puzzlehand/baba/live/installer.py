"""Putting our mods into the game's folder, and taking out every trace of them."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

import msgspec

from puzzlehand.baba.live.installation import Installation, has_marker
from puzzlehand.baba.live.mods import BRIDGE, PROBE, Mod
from puzzlehand.core.errors import Error
from puzzlehand.core.files import read_bytes, read_json, replace_file, write_json
from puzzlehand.core.limits import check_format

_RECEIPT = "installed.json"
_RECEIPT_FORMAT = 1


class Change(msgspec.Struct, frozen=True):
    action: Literal["install", "already_installed", "backup", "remove", "restore", "not_installed"]
    path: Path


class _Receipt(msgspec.Struct):
    """What installing added besides the mods, as paths relative to `Data`."""

    format: int = _RECEIPT_FORMAT
    folders: list[str] = []
    backups: dict[str, list[str]] = {}
    """By mod file, oldest first."""


class Installer:
    """With `dry_run`, it reports the same changes and makes none."""

    def __init__(self, installation: Installation, *, force: bool, dry_run: bool) -> None:
        installation.require()
        self._installation = installation
        self._force = force
        self._dry_run = dry_run
        self._receipt_file = installation.mailbox / _RECEIPT
        self._receipt = _Receipt()
        if self._receipt_file.exists():
            self._receipt = read_json(self._receipt_file, _Receipt)
            check_format(self._receipt_file, "receipt", self._receipt.format, _RECEIPT_FORMAT)

    def install(self, mod: Mod, folders: Sequence[Path]) -> list[Change]:
        targets = [folder / mod.file_name for folder in folders]
        for target in targets:
            self._refuse_foreign(mod, target)
        with self._explaining_failure():
            self._make_folders([self._installation.mailbox, *folders])
            return [change for target in targets for change in self._copy(mod, target)]

    def uninstall(self, folders: Sequence[Path]) -> list[Change]:
        targets = [(mod, folder / mod.file_name) for folder in folders for mod in (BRIDGE, PROBE)]
        for mod, target in targets:
            self._refuse_foreign(mod, target)
        with self._explaining_failure():
            changes = [change for mod, target in targets for change in self._remove(mod, target)]
            if not any(mod.copies_in(self._installation) for mod in (BRIDGE, PROBE)):
                self._remove_folders()
        looked_at = targets[0][1] if targets else self._installation.worlds
        return changes or [Change("not_installed", looked_at)]

    def _refuse_foreign(self, mod: Mod, target: Path) -> None:
        if target.exists() and not has_marker(target, mod.marker) and not self._force:
            raise Error(
                f"{target} is not puzzlehand's file. Nothing was changed; move it away, "
                "or add --force to keep it as a backup."
            )

    def _make_folders(self, folders: Sequence[Path]) -> None:
        wanted = {each for folder in folders for each in (folder.parent, folder)}
        absent = sorted(folder for folder in wanted if not folder.is_dir())
        if absent and not self._dry_run:
            for folder in absent:
                folder.mkdir()
            self._receipt.folders += map(self._relative, absent)
            self._save_receipt()

    def _copy(self, mod: Mod, target: Path) -> Iterator[Change]:
        if target.exists():
            if read_bytes(target) == mod.source():
                yield Change("already_installed", target)
                return
            backup = self._back_up(target)
            backups = self._receipt.backups.setdefault(self._relative(target), [])
            backups.append(backup.name)
            self._save_receipt()
            yield Change("backup", backup)
        if not self._dry_run:
            replace_file(target, mod.source())
        yield Change("install", target)

    def _remove(self, mod: Mod, target: Path) -> Iterator[Change]:
        if target.exists():
            if not has_marker(target, mod.marker):
                yield Change("backup", self._back_up(target))
            yield self._delete(target)
        names = self._receipt.backups.pop(self._relative(target), [])
        backups = [path for name in names if (path := target.with_name(name)).exists()]
        foreign = [backup for backup in backups if not has_marker(backup, mod.marker)]
        yield from (self._delete(backup) for backup in backups if backup not in foreign)
        if foreign:
            if not self._dry_run:
                foreign[0].replace(target)
            yield Change("restore", target)
        if names:
            self._save_receipt()

    def _remove_folders(self) -> None:
        mailbox = self._installation.mailbox
        if self._dry_run or not mailbox.is_dir():
            return
        for path in mailbox.iterdir():
            path.unlink()
        made = {self._installation.data / name for name in self._receipt.folders}
        for folder in sorted({mailbox, *made}, reverse=True):
            with suppress(OSError):  # it now holds someone else's files
                folder.rmdir()

    def _back_up(self, target: Path) -> Path:
        moment = time.time()
        while True:
            stamp = time.strftime("%Y%m%d-%H%M%S", time.localtime(moment))
            backup = target.with_name(f"{target.name}.{stamp}.bak")
            if not backup.exists():
                break
            moment += 1
        if not self._dry_run:
            replace_file(backup, read_bytes(target))
        return backup

    def _delete(self, path: Path) -> Change:
        if not self._dry_run:
            path.unlink()
        return Change("remove", path)

    def _save_receipt(self) -> None:
        if not self._dry_run:
            write_json(self._receipt_file, self._receipt)

    def _relative(self, path: Path) -> str:
        return path.relative_to(self._installation.data).as_posix()

    @contextmanager
    def _explaining_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise Error(
                f"Cannot change {error.filename}: {error.strerror}. Allow writing to the game's "
                "folder (on macOS, give your terminal App Management) and run this again."
            ) from None
