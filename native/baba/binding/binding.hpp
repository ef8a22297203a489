// The parts of the module puzzlehand.baba._native. To add one, declare it here and call it in
// module.cpp.
#pragma once

#include <nanobind/nanobind.h>

#include "baba/game.hpp"

namespace puzzlehand::baba {

void bind_level(nanobind::module_& module);
void bind_game(nanobind::module_& module);
void bind_random_play(nanobind::module_& module);
void bind_search(nanobind::module_& module);
void bind_batch(nanobind::module_& module);
void bind_generate(nanobind::module_& module);

// Raises ValueError for a number that is no Input.
Input checked_input(int code);

}  // namespace puzzlehand::baba
