// Runs a generator's climb for Python: without the GIL, and stopping on Ctrl-C.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "common/generate/climb.hpp"

namespace puzzlehand::generate {

// A level's rows as in a text level, its par and its depth; or nothing, if the work was spent.
using DeepLevel = std::optional<std::tuple<std::vector<std::string>, int, int>>;

// `spell(sketch, cell)` gives one cell of a row.
template <typename Designer, typename Spell>
DeepLevel run_climb(const Designer& designer, int depth, std::uint64_t seed,
                    std::uint64_t most_work, Spell spell) {
  if (depth < 1) throw nanobind::value_error("a depth is 1 or more");
  const nanobind::gil_scoped_release no_gil;
  const auto check_signals = [] {
    const nanobind::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw nanobind::python_error();
  };
  const auto found = Climb<Designer>(designer, depth, seed, check_signals).run(most_work);
  if (!found) return std::nullopt;

  const Rectangle box = Rectangle::round(found->sketch.floor);
  std::vector<std::string> rows(box.height);
  for (int y = 0; y < box.height; ++y) {
    for (int x = 0; x < box.width; ++x) rows[y] += spell(found->sketch, box.at(x, y));
  }
  return std::tuple(rows, found->measures.par, found->measures.depth);
}

}  // namespace puzzlehand::generate
