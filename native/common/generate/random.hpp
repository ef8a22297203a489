// Chance for generated levels: the same numbers on every platform.
#pragma once

#include "common/board_hash.hpp"
#include "common/generate/cells.hpp"

namespace puzzlehand::generate {

// Draw at most once in an expression: compilers differ in the order in which they evaluate.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(mix(seed)) {}

  int below(int limit) {
    state_ += 0x9E3779B97F4A7C15ULL;
    return static_cast<int>((mix(state_) >> 32) * static_cast<std::uint64_t>(limit) >> 32);
  }
  int between(int least, int most) { return least + below(most - least + 1); }
  bool one_in(int times) { return below(times) == 0; }

  // One of the cells, or none if there are none.
  Cells pick(Cells cells) {
    for (int skipped = below(count(cells)); skipped > 0; --skipped) cells = without_first(cells);
    return first_of(cells);
  }

 private:
  std::uint64_t state_;
};

}  // namespace puzzlehand::generate
