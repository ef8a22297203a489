"""Reading files as people and their editors save them, and replacing files whole."""

import json
import os
import re
import stat
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from puzzlehand.core.errors import Error, InputError
from puzzlehand.core.limits import MAX_FILE_BYTES, check_file_size

T = TypeVar("T")


def user_path(path: str | os.PathLike[str]) -> Path:
    """A path as a user typed it, with `~` and `$VAR` expanded."""
    text = os.fspath(path)
    if "\0" in text:
        raise InputError(f"{text!r} is not a path: it holds a NUL character.")
    try:
        os.fsencode(text)
    except UnicodeEncodeError as error:
        raise InputError(
            f"{text!a} is not a path: file names here are {error.encoding}, which cannot spell it."
        ) from None
    return Path(os.path.expanduser(os.path.expandvars(text)))  # noqa: PTH111 (never raises)


def read_bytes(path: Path) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise InputError(f"{path} is not a file. Give the path of a file.")
        check_file_size(path, status.st_size)
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES)
    except FileNotFoundError:
        raise InputError(f"{path} does not exist. Check the path.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def decode_text(data: bytes, source: object, *, errors: str = "strict") -> str:
    """Decode Unicode text, with or without a BOM, and make every line end in LF."""
    try:
        text = data.decode(json.detect_encoding(data), errors)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{source}, line {line}: not UTF-8 text. Save it as UTF-8.") from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, *, errors: str = "strict") -> str:
    return decode_text(read_bytes(path), path, errors=errors)


def parse_json(
    text: str, source: object, shape: type[T], *, any_case: Sequence[type[msgspec.Struct]] = ()
) -> T:
    """Decode JSON into `shape`; an error names the line or the field.

    The fields of the `any_case` shapes may be in other capitals, which would else be ignored.
    """
    if not text.strip():
        raise InputError(f"{source} is empty; it should hold JSON.")
    try:
        if not any_case:
            return msgspec.json.decode(text, type=shape, strict=False)
        fields = {name.lower(): name for it in any_case for name in it.__struct_encode_fields__}
        return msgspec.convert(_respelt(msgspec.json.decode(text), fields), shape, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{source}: {error}. Correct that value.") from None
    except (msgspec.DecodeError, RecursionError) as error:
        offset = re.search(r"\(byte (\d+)\)", str(error))
        line = text.encode().count(b"\n", 0, int(offset[1]) if offset else None) + 1
        raise InputError(f"{source}, line {line}: {error}. Correct the JSON.") from None


def _respelt(value: Any, fields: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {fields.get(key.lower(), key): _respelt(it, fields) for key, it in value.items()}
    return [_respelt(it, fields) for it in value] if isinstance(value, list) else value


def read_json(path: Path, shape: type[T]) -> T:
    return parse_json(read_text(path), path, shape)


def replace_file(path: Path, data: bytes, *, sync: bool = True) -> None:
    """Write a file so that a reader, or a crash, sees the old content or the new.

    A link stays a link, and the file keeps its permissions. A mere cache needs no `sync`.
    """
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                if target.exists():
                    draft.chmod(stat.S_IMODE(target.stat().st_mode))
                file.write(data)
                if sync:
                    file.flush()
                    os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Error(
            f"Cannot write {path}: {error.strerror}. It is unchanged; make room or allow writing."
        ) from None


def write_json(path: Path, value: Any) -> None:
    replace_file(path, msgspec.json.format(msgspec.json.encode(value), indent=2) + b"\n")
