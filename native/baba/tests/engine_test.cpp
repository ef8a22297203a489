#include <doctest/doctest.h>

#include <cstdlib>

#include "baba/game.hpp"
#include "baba/tests/random_levels.hpp"

using namespace puzzlehand::baba;
using namespace puzzlehand::baba::testing;

// These tests always run under AddressSanitizer, which sees every allocation.
extern "C" int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void*,
                                                                  std::size_t),
                                                         void (*)(const volatile void*));

namespace {

constexpr int kTurns = 20;

// Set PUZZLEHAND_RANDOM_LEVELS for a longer hunt.
unsigned level_count() {
  const char* const asked = std::getenv("PUZZLEHAND_RANDOM_LEVELS");
  return asked ? static_cast<unsigned>(std::atoi(asked)) : 150;
}

Packed packed(const State& state) {
  Packed result;
  pack(state, result);
  return result;
}

thread_local int allocations = 0;

}  // namespace

TEST_CASE("the shortcuts play as the general path does") {
  Engine fast, general(false);
  for (unsigned seed = 0; seed < level_count(); ++seed) {
    RandomLevels random(seed, false);
    const Level level(random.next());
    State one = level.start(seed), other = one;
    for (int turn = 0; turn < kTurns; ++turn) {
      CAPTURE(seed);
      CAPTURE(turn);
      const Input input = random.input();
      REQUIRE(fast.step(one, input) == general.step(other, input));
      REQUIRE(packed(one) == packed(other));
      REQUIRE(one.rules->text() == other.rules->text());
    }
  }
}

TEST_CASE("an unpacked state equals its original and plays on alike") {
  Engine engine;
  State copy;
  for (unsigned seed = 0; seed < level_count(); ++seed) {
    RandomLevels random(seed, true);
    const Level level(random.next());
    State state = level.start(seed % 2);
    for (int turn = 0; turn < kTurns; ++turn) {
      CAPTURE(seed);
      CAPTURE(turn);
      engine.unpack(level, packed(state), copy, turn % 2 == 0 ? state.rules : nullptr);
      REQUIRE(packed(copy) == packed(state));
      REQUIRE(state_hash(copy) == state_hash(state));
      REQUIRE(position_hash(copy) == position_hash(state));
      REQUIRE(board_hash(copy) == board_hash(state));
      REQUIRE(copy.rules->text() == state.rules->text());
      REQUIRE(engine.spellers(copy).size() == state.rules->written().size());
      const Input input = random.input();
      engine.explain(state, input);
      engine.step(state, input);
      engine.step(copy, input);
      REQUIRE(packed(copy) == packed(state));
    }
  }
}

TEST_CASE("undo restores each recorded turn, whatever a copy of the game does meanwhile") {
  Engine engine;
  for (unsigned seed = 0; seed < level_count() / 15; ++seed) {
    CAPTURE(seed);
    RandomLevels random(seed, true);
    Game game(std::make_shared<const Level>(random.next()), seed);
    std::vector<std::uint64_t> history;
    for (int turn = 0; turn < 140; ++turn) {
      const std::uint64_t before = board_hash(game.state());
      game.step(engine, random.input());
      history.resize(game.undo_depth(), before);
    }
    Game copy = game;
    for (; !history.empty(); history.pop_back()) {
      history.size() % 2 == 0 ? copy.restart() : copy.step(engine, random.input());
      REQUIRE(game.undo(engine));
      REQUIRE(board_hash(game.state()) == history.back());
    }
    CHECK_FALSE(game.undo(engine));
  }
}

TEST_CASE("units that have changed places make a new state but not a new position") {
  LevelSpec spec = empty_room(2, 1);
  spec.units = {{"box", 1, 1}, {"box", 2, 1}};
  const Level level(spec);
  State exchanged = level.start();
  exchanged.board.move(0, level.grid.cell(2, 1));
  exchanged.board.move(1, level.grid.cell(1, 1));
  CHECK(position_hash(exchanged) == position_hash(level.start()));
  CHECK(state_hash(exchanged) != state_hash(level.start()));
}

TEST_CASE("ordinary turns allocate nothing, even those that make and break a rule") {
  LevelSpec spec = empty_room(6, 4);
  spec.words.erase(spec.words.begin() + kBack);  // Where BACK could appear, turns are remembered.
  spec.given = {split("baba is you"), split("box is push"), split("bat is move")};
  spec.units = {{"baba", 1, 2},     {"box", 2, 2},     {"bat", 1, 4},
                {"text_box", 3, 2}, {"text_is", 5, 2}, {"text_float", 6, 2}};
  const Level level(spec);
  Engine engine;
  State state;
  const auto play = [&] {
    state = level.start();
    for (const Input input : {Input::kRight, Input::kRight, Input::kDown, Input::kWait}) {
      engine.step(state, input);
    }
  };
  play();
  REQUIRE(state.rules->identity() != level.start().rules->identity());
  __sanitizer_install_malloc_and_free_hooks(
      [](const volatile void*, std::size_t) { ++allocations; }, [](const volatile void*) {});
  const int before = allocations;
  play();
  const int during_play = allocations - before;
  CHECK(during_play == 0);
  CHECK(packed(state).shape.size() < 24);
  CHECK(allocations > before);
}
