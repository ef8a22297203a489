import pytest

from puzzlehand.core import files
from puzzlehand.core.errors import InputError, LimitError


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(encoding, newline):
    assert files.decode_text(f"a{newline}雪{newline}".encode(encoding), "f") == "a\n雪\n"


def test_another_encoding_is_named_with_its_line():
    with pytest.raises(InputError, match="f, line 2: not UTF-8"):
        files.decode_text("ab\ncafé".encode("latin-1"), "f")


def test_a_file_over_the_limit_is_refused(tmp_path):
    with (tmp_path / "big").open("wb") as file:
        file.truncate(16 * 1024 * 1024 + 1)
    with pytest.raises(LimitError, match="16 MB"):
        files.read_bytes(tmp_path / "big")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "empty"), ('{\n"a": 1,\n}', "line 3"), ("[]", "object"), ('{"a":' * 99_999, "line 1")],
    ids=["empty", "trailing comma", "wrong shape", "too deep"],
)
def test_bad_json_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        files.parse_json(text, "f", dict)
