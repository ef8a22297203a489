import json

import pytest

from puzzlehand.core.errors import Error, Refusal
from puzzlehand.core.settings import find_home, load_settings, run_folder
from tests.needs import posix_only


def write_config(home, **keys):
    home.mkdir(exist_ok=True)
    (home / "baba_config.json").write_text(json.dumps(keys), encoding="utf-8")


def test_a_flag_beats_the_environment_which_beats_the_config(home, monkeypatch):
    write_config(home, assist="solver")
    assert load_settings("baba", {}).assist == "solver"
    monkeypatch.setenv("PUZZLEHAND_ASSIST", " Bare")
    assert load_settings("baba", {}).assist == "bare"
    assert load_settings("baba", {"assist": "guided"}).assist == "guided"


@pytest.mark.parametrize(
    ("keys", "backend"),
    [({}, None), ({"save_dir": "~/x"}, "live"), ({"save_dir": "x", "backend": "sim"}, "sim")],
)
def test_an_original_config_means_the_real_game(home, keys, backend):
    write_config(home, **keys)
    assert load_settings("baba", {}).backend == backend


def test_saving_keeps_unknown_keys_and_states_the_files_own_backend(home):
    write_config(home, save_dir="x", mine=[1])
    load_settings("baba", {"backend": "sim"}).save(current_run_id="001_a")
    assert json.loads((home / "baba_config.json").read_text(encoding="utf-8")) == {
        "backend": "live",
        "save_dir": "x",
        "mine": [1],
        "current_run_id": "001_a",
    }


def test_the_current_folder_is_the_home_if_it_has_a_config(tmp_path, monkeypatch):
    monkeypatch.delenv("PUZZLEHAND_HOME")
    monkeypatch.chdir(tmp_path)
    assert find_home().name == "puzzlehand"
    (tmp_path / "snowman_config.json").write_text("{}", encoding="utf-8")
    assert find_home() == tmp_path


def test_a_pack_in_the_config_is_relative_to_it(home):
    write_config(home, pack="mine")
    (home / "mine").mkdir()
    assert load_settings("baba", {}).pack == str(home / "mine")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"backend": "real"}, "sim, live"),
        ({"seed": "many"}, "seed in"),
        ({"seed": -1}, "seed is -1"),
        ({"pack": 3}, "pack in"),
        ({"Backend": "live"}, "Write it as 'backend'"),
    ],
)
def test_a_bad_value_names_its_place(home, keys, cause):
    write_config(home, **keys)
    with pytest.raises(Error, match=cause):
        load_settings("baba", {})


@pytest.mark.parametrize(
    "run_id", ["..", "../x", "a/b", "a\\b", "/etc", ".a", "a.", "a\n", "x" * 81]
)
def test_a_run_id_cannot_leave_the_runs_folder(home, run_id):
    with pytest.raises(Refusal, match="cannot name a run"):
        run_folder(home, run_id)


@pytest.mark.parametrize(
    "key", ["asist", "assit", "assists", "bakcend", "pakc", "sed", "seeds", "sead", "save-dir"]
)
def test_a_near_miss_of_a_key_is_refused_by_name(home, key):
    home.mkdir(exist_ok=True)
    (home / "baba_config.json").write_text(json.dumps({key: "x"}), encoding="utf-8")
    with pytest.raises(Error, match=f"has the key '{key}'"):
        load_settings("baba", {})


@posix_only
def test_saving_keeps_other_keys_a_link_and_the_mode(home, tmp_path):
    mine = {"speed": 2, "back": 1, "path": "x", "assistant": "y", "save_dirs_seen": []}
    real = tmp_path / "dotfile.json"
    real.write_text(json.dumps(mine), encoding="utf-8")
    real.chmod(0o600)
    home.mkdir(exist_ok=True)
    (home / "baba_config.json").symlink_to(real)
    load_settings("baba", {}).save(current_run_id="r")
    assert json.loads(real.read_bytes()) == mine | {"backend": "sim", "current_run_id": "r"}
    assert (home / "baba_config.json").is_symlink()
    assert real.stat().st_mode & 0o777 == 0o600
