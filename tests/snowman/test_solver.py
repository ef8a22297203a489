import signal
import threading

import pytest
from hypothesis import event, given, settings

import puzzlehand
from puzzlehand.core.solving import Budget, Solution
from puzzlehand.snowman.board import Board
from puzzlehand.snowman.game import SnowmanGame
from puzzlehand.snowman.solver import solve
from tests.snowman.exhaustive import fewest, small_games
from tests.snowman.rooms import published_rooms, room

NO_CLOCK = Budget(seconds=None)
FIELD = "p....... .1.1.1.. ..1.1.1. .1.1.1.. ........"
"""Takes any search many states, and the one for the fewest moves too many."""


def cost_of(route, game, measure):
    """Checks that the route wins on its last key, with none blocked."""
    played = SnowmanGame(game.level, game.board())
    played.play(route)
    assert (played.outcome, played.route) == ("win", route)
    return played.pushes if measure == "pushes" else len(route)


@settings(deadline=None, max_examples=100, derandomize=True)
@given(small_games())
def test_the_solver_agrees_with_exhaustive_search(game):
    quick = solve(game, None, NO_CLOCK)
    event(quick.status)
    if quick.status == "unsolvable":
        assert fewest(game, "moves") is None
        assert {solve(game, m, NO_CLOCK).status for m in ("moves", "pushes")} == {"unsolvable"}
        return
    assert cost_of(quick.route, game, "moves") >= fewest(game, "moves")
    for measure in ("moves", "pushes"):
        solution = solve(game, measure, NO_CLOCK)
        assert solution.optimal
        assert cost_of(solution.route, game, measure) == fewest(game, measure)


@pytest.mark.parametrize("measure", ["pushes", "moves"])
def test_published_optima(measure):
    """The rooms that take more states than this are left to the benchmark."""
    reproduced = 0
    for facts, level in published_rooms():
        if (best := facts[f"optimal_{measure}"]) is None:
            continue
        solution = solve(level.new_game(), measure, Budget(None, states=70_000))
        if solution.status != "budget":
            assert cost_of(solution.route, level.new_game(), measure) == best, level.name
            reproduced += 1
    assert reproduced >= 30


def test_every_shipped_room_is_solved_and_ruth_is_not():
    for facts, level in published_rooms():
        if facts["group"] == "shipped":
            assert cost_of(solve(level.new_game(), None, NO_CLOCK).route, level.new_game(), "moves")
        elif facts["id"] == "ruth":
            assert solve(level.new_game(), None, NO_CLOCK).status == "unsolvable"


def test_any_route_is_not_called_optimal_and_the_game_is_left_alone():
    game = room("q'1'6").new_game()
    game.step("right")
    solution = solve(game)
    assert (solution.status, solution.route, solution.optimal) == ("solved", "RR", False)
    assert game.route == "R"


@pytest.mark.parametrize("measure", [None, "moves", "pushes"])
class TestEverySearch:
    def test_a_won_room_needs_no_move(self, measure):
        solution = solve(room("q7").new_game(), measure)
        assert (solution.status, solution.route, solution.optimal) == ("solved", "", True)

    def test_a_push_from_an_entrance(self, measure):
        game = SnowmanGame(room("#16q"), Board(("#16'",), (0, 0)))
        assert solve(game, measure).route == "R"

    def test_more_snowmen_than_the_bound_shares_out(self, measure):
        game = room("66666 11111 q''''").new_game()
        assert cost_of(solve(game, measure).route, game, "pushes") == 5

    def test_the_largest_board(self, measure):
        game = room(" ".join(["q1'6" + "." * 252] + ["." * 256] * 255)).new_game()
        assert solve(game, measure, NO_CLOCK).route == "RR"

    @pytest.mark.parametrize("limit", [{"seconds": 0}, {"states": 500}, {"memory_mb": 0.04}])
    def test_a_spent_budget_claims_nothing(self, measure, limit):
        solution = solve(room(FIELD).new_game(), measure, Budget(**limit))
        assert solution == Solution("budget", None, False, solution.states, solution.at_least)
        assert solution.states <= 500


def test_an_unknown_measure_is_refused():
    with pytest.raises(puzzlehand.Error, match="moves or pushes"):
        solve(room("q16").new_game(), "steps")


def test_progress_can_stop_a_search():
    def progress(states):
        raise LookupError(states)

    with pytest.raises(LookupError) as stop:
        solve(room(FIELD).new_game(), "moves", NO_CLOCK, progress)
    assert stop.value.args[0] > 0


def test_ctrl_c_from_a_thread_that_runs_meanwhile_stops_a_search():
    searching = threading.Event()

    def interrupt():
        searching.wait()
        signal.raise_signal(signal.SIGINT)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt, daemon=True).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            solve(room(FIELD).new_game(), "moves", NO_CLOCK, lambda states: searching.set())
    finally:
        signal.signal(signal.SIGINT, previous)
