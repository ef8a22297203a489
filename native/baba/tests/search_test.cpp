// Every shortcut of the searches, held to the engine and to plain breadth-first search.
#include <doctest/doctest.h>

#include <cstdlib>
#include <deque>
#include <set>
#include <unordered_set>

#include "baba/search/fixed_cells.hpp"
#include "baba/search/lower_bound.hpp"
#include "baba/search/shorten.hpp"
#include "baba/search/solver.hpp"
#include "baba/search/space.hpp"
#include "baba/tests/random_yard.hpp"

using namespace puzzlehand;
using namespace puzzlehand::baba;
using namespace puzzlehand::baba::testing;

namespace {

constexpr int kNoRoute = -1, kTooLarge = -2;

// Set PUZZLEHAND_RANDOM_LEVELS for a longer hunt.
unsigned yard_count() {
  const char* const asked = std::getenv("PUZZLEHAND_RANDOM_LEVELS");
  return asked ? static_cast<unsigned>(std::atoi(asked)) : 200;
}

bool is_passed(const State& state) {
  return state.outcome != Outcome::kNone && state.outcome != Outcome::kTransform;
}

// By trying every key in every state.
int fewest_moves(const State& start, Engine& engine) {
  constexpr std::size_t kMostStates = 1500;
  std::unordered_set<std::uint64_t> seen{state_hash(start)};
  std::deque<std::pair<State, int>> open{{start, 0}};
  State child;
  for (; !open.empty(); open.pop_front()) {
    const auto& [parent, moves] = open.front();
    const int inputs = parent.rules->gives(effects(kYou2)) ? kInputCount : int(Input::kWait) + 1;
    for (int code = 0; code < inputs; ++code) {
      child = parent;
      engine.step(child, static_cast<Input>(code));
      if (is_passed(child)) return moves + 1;
      if (child.outcome == Outcome::kNone && seen.insert(state_hash(child)).second) {
        open.emplace_back(child, moves + 1);
      }
    }
    if (seen.size() > kMostStates) return kTooLarge;
  }
  return kNoRoute;
}

State after(State state, const std::string& route, Engine& engine) {
  for (const char letter : route) engine.step(state, input_of(letter));
  return state;
}

// All but facings, and the cell of one unit.
std::vector<std::uint64_t> picture_of(const State& state, Slot without = kNoSlot) {
  std::vector<std::uint64_t> picture(state.rules->text().begin(), state.rules->text().end());
  picture.insert(picture.end(), {std::uint64_t(state.outcome), state.dice.draws, state.bonus});
  for (const auto& [key, value] : state.notes.entries())
    picture.insert(picture.end(), {key, value});
  state.board.each(Board::kPresent, [&](Slot slot) {
    const Unit& unit = state.board[slot];
    picture.insert(picture.end(), {slot, unit.kind, slot == without ? 0 : unit.cell});
  });
  return picture;
}

// Calls `visit(state)` for some states of random play on each of many levels.
template <typename Visitor>
void each_random_state(Engine& engine, Visitor&& visit) {
  for (unsigned seed = 0; seed < yard_count() * 4; ++seed) {
    CAPTURE(seed);
    RandomYard yard(seed);
    const Level level(yard.spec());
    State state = level.start();
    for (int turn = 0; turn < 4 && state.outcome == Outcome::kNone; ++turn) {
      visit(state);
      for (int key = 0; key < 5; ++key) engine.step(state, static_cast<Input>(yard.below(4)));
    }
  }
}

Problem passing_from(const State& start) {
  Problem problem{start, {}, {}};
  problem.goal.pass = true;
  return problem;
}

}  // namespace

TEST_CASE("the searches agree with plain breadth-first search") {
  Engine engine;
  unsigned solvable = 0, unsolvable = 0, bounded = 0;
  for (unsigned seed = 0; seed < yard_count(); ++seed) {
    CAPTURE(seed);
    const Level level(RandomYard(seed).spec());
    const Problem problem = passing_from(level.start());
    const int truth = fewest_moves(problem.start, engine);
    if (truth == kTooLarge) continue;
    SearchBudget budget({});
    const SearchResult shortest = solve_by_moves(problem, 0, budget);
    for (const SearchResult& result :
         {shortest, solve_by_actions(problem, budget), solve_quickly(problem, budget)}) {
      REQUIRE((result.status == SearchStatus::kUnsolvable) == (truth == kNoRoute));
      REQUIRE(is_passed(after(problem.start, result.route, engine)) == (truth != kNoRoute));
    }
    const Words words(problem.start);
    const std::uint32_t bound = LowerBound(problem, words).turns_left(problem.start);
    bounded += bound > 1;
    ++(truth == kNoRoute ? unsolvable : solvable);
    if (truth == kNoRoute) continue;
    REQUIRE(shortest.optimal);
    REQUIRE(static_cast<int>(shortest.route.size()) == truth);
    REQUIRE(static_cast<int>(bound) <= truth);
  }
  CHECK(std::min({solvable, unsolvable, bounded}) > yard_count() / 20);
}

TEST_CASE("an action leaves the board as its keys would, and a plain push leaves it at rest") {
  Engine engine;
  unsigned plain = 0;
  each_random_state(engine, [&](const State& state) {
    const Problem problem = passing_from(state);
    Space space(problem);
    State parent = state;
    space.each_child(parent, false, Walks::kAnyLength, [&](const Space::Child& child) {
      const std::string route = space.route_of({child.action});
      State played = after(state, route, engine);
      REQUIRE(route.size() == child.moves);
      REQUIRE(picture_of(played) == picture_of(child.state));
      plain += child.is_plain;
      if (child.is_plain) REQUIRE_FALSE(engine.step(played, Input::kWait));
      return true;
    });
    REQUIRE(state_hash(parent) == state_hash(state));
  });
  CHECK(plain > yard_count());
}

TEST_CASE("whatever keys can do in a calm state is a walk, an action, or the end of play") {
  Engine engine;
  unsigned calm = 0;
  each_random_state(engine, [&](const State& state) {
    const Problem problem = passing_from(state);
    Space space(problem);
    Walks walks = space.new_walks();
    const Slot walker = space.calm_walker(state, false, walks);
    if (walker == kNoSlot) return;
    ++calm;
    std::set<std::vector<std::uint64_t>> children;
    State next = state;
    space.each_child(next, false, Walks::kAnyLength, [&](const Space::Child& child) {
      children.insert(picture_of(child.state));
      return true;
    });
    std::set<Cell> seen{state.board[walker].cell};
    for (std::deque<State> open{state}; !open.empty(); open.pop_front()) {
      for (int code = 0; code <= static_cast<int>(Input::kWait); ++code) {
        engine.step(next = open.front(), static_cast<Input>(code));
        if (children.count(picture_of(next)) > 0) continue;
        if (picture_of(next, walker) != picture_of(state, walker)) {
          REQUIRE(next.board[walker].is(kRemoved));
          REQUIRE((next.outcome == Outcome::kNone && fewest_moves(next, engine) == kNoRoute));
        } else if (seen.insert(next.board[walker].cell).second) {
          REQUIRE(walks[next.board[walker].cell] == kFloor);
          open.push_back(next);
        }
      }
    }
  });
  CHECK(calm > yard_count());
}

TEST_CASE("no play changes a cell that is taken to be fixed") {
  Engine engine;
  Dice dice;
  unsigned fixed = 0;
  each_random_state(engine, [&](const State& state) {
    const auto is_fixed = fixed_cells(state, Words(state));
    const auto tiles_in_fixed_cells = [&](const Board& board) {
      std::vector<std::pair<Slot, Cell>> tiles;
      board.each(Board::kWords, [&](Slot slot) {
        const Cell cell = board[slot].cell;
        if (is_fixed[cell] && !state.level->grid.is_edge(cell)) tiles.emplace_back(slot, cell);
      });
      return tiles;
    };
    const auto tiles = tiles_in_fixed_cells(state.board);
    fixed += !tiles.empty();
    State played = state;
    for (int key = 0; key < 60 && !tiles.empty(); ++key) {
      engine.step(played, static_cast<Input>(dice.roll(4)));
      if (played.destruction != Destruction::kNone) return;
    }
    REQUIRE(tiles_in_fixed_cells(played.board) == tiles);
  });
  CHECK(fixed > yard_count());
}

TEST_CASE("a route found by stumbling about is shortened, and still passes") {
  Engine engine;
  std::size_t before = 0, shortened = 0;
  for (unsigned seed = 0; seed < yard_count(); ++seed) {
    CAPTURE(seed);
    RandomYard yard(seed);
    const Level level(yard.spec());
    State state = level.start();
    std::string route;
    while (route.size() < 200 && state.outcome == Outcome::kNone) {
      route += "RULDW"[yard.below(5)];
      engine.step(state, input_of(route.back()));
    }
    if (!is_passed(state)) continue;
    SearchBudget budget({});
    const std::string result = shorten(passing_from(level.start()), route, budget, 20'000);
    REQUIRE(is_passed(after(level.start(), result, engine)));
    REQUIRE(result.size() <= route.size());
    before += route.size();
    shortened += result.size();
  }
  CHECK(shortened * 4 < before);
}
