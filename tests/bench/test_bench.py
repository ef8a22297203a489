import csv
import io
import json
import shlex
import shutil
from pathlib import Path

import pytest

from puzzlehand.bench.spreadsheet import text_cell
from puzzlehand.results.standings import Standings
from tests.bench.cards import column
from tests.playing import WALK, Agent, write_pack

WALLED_IN = "BABA IS YOU\nbaba . .\n"


@pytest.mark.parametrize("game", [[], ["--game", "snowman"]], ids=["no arguments", "snowman"])
def test_the_solver_meets_every_par_of_the_starter_pack(cli, game):
    cli("bench", *game)
    assert cli.code == 0
    assert "backend=sim pack=starter pack_hash=" in cli.out and "assist=solver" in cli.out
    assert "share_solved=1.0 mean_efficiency=1.0 verify=ok" in cli.out
    assert "unproctored" not in cli.out and "100%" in cli.err
    check = cli.out.split("Check it again: puzzlehand ")[1].splitlines()[0]
    printed = cli.out
    assert (cli(*check.split()).code, cli.out) == (0, printed)


def test_each_trial_is_a_run_that_verify_confirms(cli, pack):
    card = cli.card("--pack", pack, "--repeats", 2)
    assert len(set(column(card, "run_id"))) == 4
    for run_id in column(card, "run_id"):
        assert (cli("verify", run_id).code, "solved=1/1" in cli.out) == (0, True)


def test_an_unsolvable_level_scores_nothing(cli, tmp_path):
    card = cli.card("--pack", write_pack(tmp_path / "p", a=(WALK, 3), b=(WALLED_IN, 5), c=WALK))
    assert column(card, "efficiency") == [1.0, 0.0, None]
    assert (card["share_solved"], card["mean_efficiency"]) == (pytest.approx(2 / 3), 0.5)
    assert "no route exists" in column(card, "detail")[1]


@pytest.mark.parametrize("game", ["baba", "snowman"])
def test_the_random_agent_follows_its_seed_whatever_the_jobs(cli, home, game):
    def routes(*options):
        options += ("--levels", "01,02", "--max-steps", 120, "--repeats", 2)
        card = cli.card("--game", game, "--agent", "random", *options)
        assert set(column(card, "status")) <= {"solved", "out_of_steps"}
        assert max(column(card, "total_steps")) <= 120
        journals = [(home / "runs" / it / "journal.jsonl") for it in column(card, "run_id")]
        lines = [map(json.loads, path.read_bytes().splitlines()) for path in journals]
        return [tuple(line["move"] for line in each if "move" in line) for each in lines]

    first = routes()
    assert len(set(first)) == 4
    assert first == routes("--jobs", 2) != routes("--seed", 1)


def test_a_win_on_the_last_allowed_step_counts(cli, pack):
    card = cli.card("--pack", pack, "--max-steps", 3)
    assert column(card, "status") == ["solved", "out_of_steps"]


def test_repeats_do_not_narrow_the_interval_over_levels(cli, pack):
    once, thrice = cli.card("--pack", pack), cli.card("--pack", pack, "--repeats", 3)
    assert once["share_solved_interval"] == thrice["share_solved_interval"]
    assert thrice["levels"][0]["share_solved_interval"] > once["levels"][0]["share_solved_interval"]


def test_the_printed_command_runs_the_same_bench(cli, pack):
    first = cli.card("--pack", pack, "--agent", "random", "--levels", "a", "--seed", 5)
    again = cli.card(*shlex.split(first["rerun"])[2:])
    assert again["rerun"] == first["rerun"]
    assert column(again, "total_steps") == column(first, "total_steps")


def test_csv_has_totals_bands_and_levels_and_names_stay_text(cli, tmp_path):
    levels = {
        "a": ('name: =1+1,"x"\nband: @easy\n' + WALK, 3),
        "b": ("band: hard\n" + WALLED_IN, 9),
    }
    cli("bench", "--pack", write_pack(tmp_path / "p", **levels), "--csv")
    rows = list(csv.DictReader(io.StringIO(cli.out)))
    assert [(row["scope"], row["band"], row["share_solved"]) for row in rows] == [
        ("all", "", "0.5"),
        ("band", "'@easy", "1.0"),
        ("band", "hard", "0.0"),
        ("level", "'@easy", "1.0"),
        ("level", "hard", "0.0"),
    ]
    assert rows[3]["name"] == '\'=1+1,"x"'
    assert (rows[0]["share_solved_low"], rows[0]["max_steps"]) == ("0.094531", "1000")
    assert {row["pack_hash"] for row in rows} == {cli.card("--resume")["conditions"]["pack_hash"]}


@pytest.mark.parametrize("text", ["=a", "+a", "-a", "@a", "\ta", "\ra", "  =a"])
def test_no_cell_starts_a_formula(text):
    assert text_cell(text) == f"'{text}"


def test_resume_plays_only_what_is_missing(cli, pack, home):
    cli.card("--pack", pack, "--name", "n")
    kept = (home / "runs/n.01.1/journal.jsonl").read_bytes()
    shutil.rmtree(home / "runs/n.02.1")
    card = json.loads(cli("verify", "n", "--json").out)
    assert (card["finished"], card["share_solved"]) == (False, 1)
    assert card["share_solved_bounds"] == [0.5, 1]
    assert "fixed to max_steps=1000" in cli("bench", "--resume", "n", "--max-steps", 9).err
    assert cli.card("--resume", "n", "--pack", pack)["share_solved"] == 1
    assert (home / "runs/n.01.1/journal.jsonl").read_bytes() == kept


def test_resume_takes_the_options_that_began_the_bench_and_no_others(cli):
    cli.card("--levels", "2,1", "--name", "n")
    assert cli.card("--resume", "--levels", "2,1", "--name", "n")["solved"] == 2
    for option, value, fixed in [
        ("--levels", "1", "levels=01,02"),
        ("--levels", "1,2,3", "levels=01,02"),
        ("--name", "other", "name=n"),
        ("--model", "big", "the default model"),
    ]:
        cli("bench", "--resume", "n", option, value)
        assert (cli.code, f"n is fixed to {fixed}, not {value}." in cli.err) == (2, True), cli.err


def test_resume_refuses_a_changed_pack(cli, pack, home):
    cli.card("--pack", pack, "--name", "n")
    shutil.rmtree(home / "runs/n.02.1")
    write_pack(Path(pack), b=(WALK, 3))
    assert (cli("bench", "--resume").code, "b has changed" in cli.err) == (2, True)


@pytest.mark.parametrize(
    ("file", "old", "new", "share"),
    [
        ("n.01.1/journal.jsonl", '"move":"right"', '"move":"left"', 0.5),
        ("n/bench.json", '"solver"\n', '"claude"\n', 0.0),
        ("n/bench.json", '"max_steps": 1000', '"max_steps": 10', 0.0),
    ],
)
def test_verify_fails_once_a_move_or_the_plan_is_edited(cli, pack, home, file, old, new, share):
    cli.card("--pack", pack, "--name", "n")
    path = home / "runs" / file
    path.write_text(path.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")
    card = json.loads(cli("verify", "n", "--json").out)
    assert (cli.code, card["verify"], card["share_solved"]) == (1, "failed", share)


def test_one_trial_cannot_stand_in_for_another(cli, pack, home):
    cli.card("--pack", pack, "--name", "n", "--repeats", 2)
    shutil.copy(home / "runs/n.01.1/journal.jsonl", home / "runs/n.01.2")
    assert (cli("verify", "n").code, "not the trial" in cli.out) == (1, True)


def test_standings_hold_one_entry_for_a_bench_and_keep_unlike_ones_apart(cli, pack, home):
    variants = [[], ["--repeats", 2], ["--levels", "a"], ["--max-steps", 50], ["--seed", 1]]
    for options in variants:
        cli.card("--pack", pack, *options)
    cli.card("--pack", pack, "--agent", "random", "--max-steps", 50)
    Agent(pack=pack, assist="solver").try_moves(moves="right*3")
    standings = Standings(home)
    cards = list(map(standings.card, standings.names()))
    assert [card.agent for card in cards] == [*["solver"] * 5, "random", None]
    groups = [card.ranking_group() for card in cards]
    assert groups[0] == groups[1] and len(set(groups)) == 6
    assert (cards[-1].share_solved, cards[-1].conditions.proctored) == (0.5, False)


def test_a_live_config_is_neither_used_nor_changed(cli, pack, home):
    home.mkdir()
    config = home / "baba_config.json"
    config.write_text('{"save_dir": "nowhere", "assist": "bare"}', encoding="utf-8")
    assert cli.card("--pack", pack)["conditions"]["backend"] == "sim"
    assert "always plays on the simulator" in cli.err
    assert config.read_text(encoding="utf-8") == '{"save_dir": "nowhere", "assist": "bare"}'


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--assist guided", "give --assist solver"),
        ("--game chess", "no game 'chess'"),
        ("--levels 99", "no level '99'"),
        ("--max-steps 0", "--max-steps"),
        ("--max-seconds nan", "not a number"),
        ("--levels=", "list of levels is empty"),
        ("--levels ,", "list of levels is empty"),
        ("--repeats 0", "--repeats"),
        ("--name ../up", "cannot name a run"),
        ("--agent command", "--agent-command"),
        ("--agent random --http 0", "built in"),
        ("--json --csv", "not both"),
        ("--run-id x", "No such option"),
    ],
)
def test_bad_usage_is_one_line_and_plays_nothing(cli, home, options, message):
    cli("bench", *options.split())
    assert (cli.code, cli.err.count("\n"), message in cli.err) == (2, 1, True), cli.err
    assert not list(home.glob("runs/*/"))


def test_a_name_is_never_used_twice(cli, pack):
    cli.card("--pack", pack, "--name", "n")
    assert "--resume n" in cli("bench", "--pack", pack, "--name", "n").err
    assert "is a bench's id" in Agent(run_id="n").read_state()
