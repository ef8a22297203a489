#include "baba/binding/binding.hpp"

NB_MODULE(_native, module) {
  using namespace puzzlehand::baba;
  bind_level(module);
  bind_game(module);
  bind_random_play(module);
  bind_search(module);
}
