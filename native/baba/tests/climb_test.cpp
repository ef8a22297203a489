#include <doctest/doctest.h>

#include "baba/generate/designer.hpp"

namespace puzzlehand::baba::sketching {

TEST_CASE("a climb keeps to its depth and its work") {
  for (const int depth : {4, 50}) {
    const auto found =
        Climb<Designer>(Designer(depth, {true, true, true}), depth, 1, [] {}).run(300'000);
    CHECK(found.has_value() == (depth == 4));
    if (found) CHECK(found->measures.depth >= depth);
  }
}

}  // namespace puzzlehand::baba::sketching
