#pragma once

#include <nanobind/nanobind.h>

namespace puzzlehand::snowman {

void bind_generate(nanobind::module_& module);

}  // namespace puzzlehand::snowman
