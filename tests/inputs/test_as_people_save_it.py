"""Every format, saved in another way, gives the clean file's answer or names the cause."""

import re
import shutil

import pytest

from tests.inputs.samples import READERS, answer_to, arguments, write_samples, write_settled

TEXT_FILES = [name for name in READERS if not name.endswith(".l")]
_KEY = re.compile(r'"\w+"(?=:)|^\[\w+\]|^\w+(?=[=:])', re.MULTILINE)

HARMLESS = {
    "bom and crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a bom": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "two boms": lambda text: ("\ufeff" + text).encode("utf-8-sig"),
    "indented": lambda text: re.sub(r"(?m)^", "\t ", text).encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "spaced signs": lambda text: text.replace("=", " =\t").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n \n")).rstrip().encode(),
}
OTHER_CASE = {
    "capitals": str.upper,
    "lower case": str.lower,
    "keys in capitals": lambda text: _KEY.sub(lambda key: key[0].upper(), text),
}


@pytest.fixture
def folder(tmp_path):
    return write_samples(tmp_path / "my 游戏 files")


@pytest.fixture
def ask(folder, home):
    def ask(name, as_typed=folder):
        shutil.rmtree(home, ignore_errors=True)
        config = folder / "baba_config.json"
        before = config.read_bytes()
        answer = answer_to(arguments(READERS[name], as_typed))
        config.write_bytes(before)  # it now remembers a run
        return answer

    return ask


@pytest.mark.parametrize("name", TEXT_FILES)
def test_encoding_and_spacing_change_nothing(name, folder, ask):
    clean, text = ask(name), (folder / name).read_text(encoding="utf-8")
    assert clean.exit_code == 0
    differing = {}
    for way, save in HARMLESS.items():
        write_settled(folder / name, save(text))
        if (answer := ask(name)).text != clean.text:
            differing[way] = answer
    assert not differing


@pytest.mark.parametrize("name", TEXT_FILES)
def test_other_letter_case_changes_nothing_or_is_named(name, folder, ask):
    clean, text = ask(name), (folder / name).read_text(encoding="utf-8")
    unexplained = {}
    for way, respell in OTHER_CASE.items():
        write_settled(folder / name, respell(text).encode())
        answer = ask(name)
        respelt = set(re.findall(r"\w{3,}", respell(text))) - set(re.findall(r"\w+", text))
        causes = {(folder / name).name, *respelt}
        named = answer.exit_code != 0 and any(cause in answer for cause in causes)
        if not named and answer.text.lower() != clean.text.lower():
            unexplained[way] = answer
    assert not unexplained


def test_one_key_in_another_case_is_never_ignored(folder, ask):
    unexplained = {}
    for name in (name for name in READERS if name.endswith(".json")):
        clean, text = ask(name), (folder / name).read_text(encoding="utf-8")
        for key in sorted(set(_KEY.findall(text))):
            write_settled(folder / name, text.replace(f"{key}:", f"{key.title()}:").encode())
            answer = ask(name)
            if answer.text != clean.text and key.strip('"').lower() not in answer.text.lower():
                unexplained[name, key] = answer
        write_settled(folder / name, text.encode())
    assert not unexplained


@pytest.mark.parametrize("name", {command: name for name, command in READERS.items()}.values())
def test_a_path_may_start_with_a_tilde(name, folder, ask, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(folder.parent))
    assert ask(name, f"~/{folder.name}").text == ask(name).text
