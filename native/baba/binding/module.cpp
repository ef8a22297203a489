#include "baba/binding/binding.hpp"

NB_MODULE(_native, module) {
  // A game that a thread or a cycle still holds at exit is no leak for users to be told of.
  nanobind::set_leak_warnings(false);

  using namespace puzzlehand::baba;
  bind_level(module);
  bind_game(module);
  bind_random_play(module);
  bind_search(module);
  bind_batch(module);
  bind_generate(module);
}
