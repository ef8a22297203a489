#include <doctest/doctest.h>

#include "snowman/generate/designer.hpp"

namespace puzzlehand::snowman::sketching {

TEST_CASE("a climb keeps to its depth and its work") {
  for (const int depth : {4, 50}) {
    const auto found = Climb<Designer>(Designer(depth), depth, 1, [] {}).run(300'000);
    CHECK(found.has_value() == (depth == 4));
    if (found) CHECK(found->measures.depth >= depth);
  }
}

}  // namespace puzzlehand::snowman::sketching
