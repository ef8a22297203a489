// The states that a search has reached, each with the one it came from.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "snowman/search/position.hpp"

namespace puzzlehand::snowman {

struct Node {
  StateId parent;
  int cost;
};

using SearchTree = StateTable<Node>;

// The keys to press from `start`, which is the tree's root, to the state `end`.
inline std::string route_to(StateId end, const SearchTree& tree, Position start) {
  std::vector<StateKey> states;
  for (StateId id = end; tree.node(id).parent != kNoState; id = tree.node(id).parent) {
    tree.read_key(id, states.emplace_back());
  }
  std::reverse(states.begin(), states.end());
  return start.route_through(states);
}

}  // namespace puzzlehand::snowman
