// Loops that let a benchmark time the core with no Python in between.
#include "baba/binding/binding.hpp"

namespace puzzlehand::baba {
namespace {

namespace nb = nanobind;

// Both return a hash of their work, so that none of it can be optimised away.
std::uint64_t play_at_random(const Game& game, std::uint32_t turns, std::uint32_t episode,
                             std::uint64_t seed) {
  const State start = game.state();
  const nb::gil_scoped_release unlocked;
  Engine engine;
  Dice arrows{seed};
  State state = start;
  std::uint64_t checksum = 0;
  for (std::uint32_t turn = 0, played = 0; turn < turns; ++turn) {
    engine.step(state, static_cast<Input>(arrows.roll(4)));
    if (++played < episode && state.outcome == Outcome::kNone) continue;
    checksum += state_hash(state);
    state = start;
    played = 0;
  }
  return checksum + state_hash(state);
}

std::uint64_t clone_and_hash(const Game& game, std::uint32_t times) {
  const Game original = game;
  const nb::gil_scoped_release unlocked;
  std::uint64_t checksum = 0;
  for (std::uint32_t time = 0; time < times; ++time) checksum += state_hash(Game(original).state());
  return checksum;
}

}  // namespace

void bind_random_play(nb::module_& module) {
  using namespace nb::literals;
  module.def("play_at_random", &play_at_random, "game"_a, "turns"_a, "episode"_a, "seed"_a);
  module.def("clone_and_hash", &clone_and_hash, "game"_a, "times"_a);
}

}  // namespace puzzlehand::baba
