// The route through the states that a search has reached, whose nodes name their parents.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "snowman/search/position.hpp"

namespace puzzlehand::snowman {

// The keys to press from `start`, which is the tree's root, to the state `end`.
template <typename Node>
std::string route_to(StateId end, const StateTable<Node>& tree, Position start) {
  std::vector<StateKey> states;
  for (StateId id = end; tree.node(id).parent != kNoState; id = tree.node(id).parent) {
    tree.read_key(id, states.emplace_back());
  }
  std::reverse(states.begin(), states.end());
  return start.route_through(states);
}

}  // namespace puzzlehand::snowman
