// The cells that nothing will ever enter or leave: the edge, walls under a rule that cannot be
// broken, and the tiles that nothing can push.
#pragma once

#include "baba/search/words.hpp"

namespace puzzlehand::baba {

// For each cell. A level with a word that the reasoning does not cover has only its edge.
std::vector<std::uint8_t> fixed_cells(const State& start, const Words& words);

}  // namespace puzzlehand::baba
