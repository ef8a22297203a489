"""The whole-level solver: its answers, its budgets and how it stops."""

import _thread
import json
import threading
from unittest.mock import ANY

import msgspec
import pytest

import puzzlehand
from puzzlehand.baba.level import Placement
from puzzlehand.baba.levels.text_format import parse_level
from puzzlehand.baba.search.solver import solve
from puzzlehand.baba.vocabulary import WORDS
from puzzlehand.cli.main import run
from puzzlehand.core.errors import Refusal
from puzzlehand.core.solving import Budget, Solution
from tests.baba.packs.solutions import STARTER
from tests.needs import shared_data
from tests.playing import MAKE_WIN, WALK, agent_on, write_pack

AMPLE = Budget(seconds=None, states=500_000, threads=1)

# There is no flag, and far too many ways to push the rocks about to prove it.
ROCKS = "BABA IS YOU ROCK IS PUSH . . . . . .\n" + (
    ". . . . . . . . . . . .\n. . rock . rock . . rock . rock . .\n" * 3
    + ". . . . . . . . . . . baba\n"
)
ENDLESS = ROCKS + "FLAG IS WIN . . . . . . . . ."


def game_of(rows, **changes):
    level = parse_level(f"puzzlehand baba 1\n{rows}")
    return msgspec.structs.replace(level, **changes).new_game()


def passes(game, route):
    return game.play(route) == len(route) and game.level.is_passed_by(game.outcome)


@pytest.mark.parametrize("threads", [1, 2, 5])
@pytest.mark.parametrize("name", STARTER)
def test_it_solves_the_starter_pack(name, threads):
    game = puzzlehand.load(f"baba:starter/{name}")
    solution = solve(game, None, msgspec.structs.replace(AMPLE, threads=threads))
    assert game.undo_depth == 0
    assert passes(game, solution.route)


@pytest.mark.parametrize(
    "scattered",
    [
        "FLAG ROCK IS PUSH STOP WIN flag rock baba",
        "FLAG N IS W I flag baba",  # WIN has to be spelled
        "KEY AND STOP WIN ROCK baba",  # for BABA IS YOU AND WIN
    ],
)
def test_it_writes_a_rule_from_words_far_apart_in_few_states(scattered):
    rows = [["."] * 20 for _ in range(14)]
    rows[1][1:4] = "BABA", "IS", "YOU"
    for index, name in enumerate(scattered.split()):
        rows[2 + (index + 1) * 5 % 11][2 + index * 2] = name
    game = game_of("words: win\n" + "\n".join(map(" ".join, rows)))
    assert passes(game, solve(game, None, Budget(seconds=None, states=2_000, threads=1)).route)


@pytest.mark.parametrize("optimal", [None, "moves"])
def test_it_starts_from_the_current_position(optimal):
    game = game_of(WALK)
    game.step("right")
    assert solve(game, optimal, AMPLE).route == "RR"
    game.play("RR")
    assert solve(game, optimal, AMPLE).route == ""


def test_it_waits_when_any_step_would_lose():
    rows = """
    BABA  IS    YOU   SKULL IS DEFEAT
    FLAG  IS    WIN   FLAG  IS MOVE
    skull skull skull .     .  .
    skull baba  skull .     .  flag<
    skull skull skull .     .  .
    """
    assert solve(game_of(rows), "moves", AMPLE).route == "WWWW"


def test_it_uses_the_second_player():
    rows = "BABA IS YOU .\nKEKE IS YOU2 .\nFLAG IS WIN .\nkeke flag . baba"
    assert solve(game_of(rows), "moves", AMPLE).route == "r"


@pytest.mark.parametrize(("campaign", "status"), [(False, "solved"), (True, "unsolvable")])
def test_an_ending_passes_only_outside_the_campaign(campaign, status):
    game = game_of("BABA IS YOU\nFLAG IS END\nbaba . flag", campaign=campaign)
    assert solve(game, None, AMPLE).status == status


def test_it_counts_the_turns_that_change_rules():
    statuses = [solve(game_of(MAKE_WIN), None, AMPLE, max_rule_changes=n).status for n in (0, 1)]
    assert statuses == ["unsolvable", "solved"]


def test_it_is_deterministic_on_one_thread():
    game = puzzlehand.load(f"baba:starter/{max(STARTER)}")
    assert solve(game, None, AMPLE) == solve(game, None, AMPLE)


def test_pushes_are_not_a_measure():
    with pytest.raises(Refusal, match="--optimal moves"):
        solve(game_of(WALK), "pushes", AMPLE)


@pytest.mark.parametrize("optimal", [None, "moves"])
def test_it_keeps_to_its_budgets_and_claims_nothing(optimal):
    by_states = solve(game_of(ENDLESS), optimal, Budget(seconds=None, states=1000, threads=1))
    assert (by_states.status, by_states.route, by_states.states) == ("budget", None, 1000)
    assert solve(game_of(ENDLESS), optimal, Budget(seconds=0.05)).status == "budget"
    by_memory = solve(game_of(ENDLESS), optimal, Budget(seconds=None, states=10**6, memory_mb=8))
    assert by_memory.status == "budget"
    assert by_memory.states < 10**5


@pytest.mark.parametrize("optimal", [None, "moves"])
def test_it_reports_progress_and_stops_on_ctrl_c(optimal):
    seen = []

    def interrupt(states):
        seen.append(states)
        threading.Thread(target=_thread.interrupt_main).start()

    with pytest.raises(KeyboardInterrupt):
        solve(game_of(ENDLESS), optimal, Budget(seconds=60), interrupt)
    assert seen


def test_progress_can_end_the_search_as_if_its_time_were_up():
    def enough(states):
        raise StopIteration

    assert solve(game_of(ENDLESS), None, Budget(seconds=None), enough).status == "budget"


def test_an_unfinished_proof_says_how_long_a_route_must_be():
    game = puzzlehand.load("baba:standard/23")
    early, late = (solve(game, "moves", Budget(None, states)) for states in (100, 5000))
    assert 0 < early.at_least < late.at_least <= game.level.par


@pytest.mark.parametrize("optimal", [None, "moves"])
def test_it_refuses_a_level_with_a_word_that_is_not_simulated(optimal):
    level = parse_level(f"puzzlehand baba 1\n{WALK}")
    level = msgspec.structs.replace(
        level,
        units=(*level.units, Placement("text_sticky", 1, 1)),
        words={**level.words, "sticky": WORDS["push"]},
    )
    with pytest.raises(Refusal, match="STICKY"):
        solve(level.new_game(), optimal, AMPLE)


@pytest.mark.parametrize("stem", ["bobo-is-them__1level", "bobo-is-them__24level"])
def test_the_command_gives_no_verdict_on_a_modded_level(stem, capsys):
    level = shared_data(f"baba-install/Data/Worlds/community/{stem}.l")
    assert run(["solve", str(level), "--json"]) == Refusal.exit_code
    assert "status" not in json.loads(capsys.readouterr().out)


def test_words_pushed_in_front_of_a_rule_can_take_a_subject_from_it():
    rows = """
    baba ROCK IS   .    WALL AND  KEY  IS   STOP
    wall wall wall wall wall wall wall wall wall
    .    .    .    .    .    .    .    .    .
    BABA IS   .    WIN  .    .    .    .    .
    .    .    .    .    .    .    BABA IS   YOU
    """
    assert solve(game_of(rows), "moves", AMPLE) == Solution("solved", ANY, True, ANY)


def test_it_sees_that_a_word_in_a_corner_is_lost():
    rows = ROCKS + "WIN . . . . . . . . . . ."
    assert solve(game_of(rows), "moves", AMPLE) == Solution("unsolvable")


def test_routes_are_shortened():
    games = [puzzlehand.load(f"baba:standard/{number}") for number in (23, 24, 29, 41, 56)]
    assert all(len(solve(game, None, AMPLE).route) <= 1.3 * game.level.par for game in games)


def test_the_command_and_the_tool(tmp_path, capsys):
    level = write_pack(tmp_path, walk=WALK) + "/walk.txt"
    assert run(["solve", level, "--optimal", "moves", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["status"], answer["route"], answer["optimal"]) == ("solved", "RRR", True)
    assert "route=RRR" in agent_on(tmp_path, "solver", level=WALK).solve()
