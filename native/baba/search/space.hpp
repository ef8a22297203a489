// The graph that the searches run on: states with what cannot matter rubbed out, joined by actions.
#pragma once

#include <string>

#include "baba/search/problem.hpp"
#include "baba/search/walks.hpp"
#include "common/state_table.hpp"

namespace puzzlehand::baba {

// For one thread. The problem must outlive it.
class Space {
 public:
  explicit Space(const Problem& problem);

  Engine& engine() { return engine_; }
  // Of the state last given to `list_actions` or `park`, if that returned true.
  const Walks& walks() const { return walks_; }

  // Every way on from `state`. Returns whether they begin with walks.
  bool list_actions(const State& state, std::vector<Action>& actions);
  void play(State& state, Action action);
  // Moves the walker to the first cell of its region, so that states which differ only by a walk
  // become equal. Returns whether there is such a region.
  bool park(State& state);
  // Whether nothing will ever happen again.
  bool is_dead(const State& state);

  // The packed state, in whole words. More words may be added after it.
  void make_key(const State& state, StateKey& key);
  void load(const StateKey& key, State& state);

  // The keys that play `actions` from the start, with the walks filled in.
  std::string route_of(const std::vector<Action>& actions);
  // Likewise for the actions that lead to `node`. The root has the parent kNoState.
  template <typename Node>
  std::string route_to(Node node, const StateTable<Node>& tree) {
    std::vector<Action> actions;
    for (; node.parent != kNoState; node = tree.node(node.parent)) actions.push_back(node.action);
    return route_of({actions.rbegin(), actions.rend()});
  }

 private:
  bool can_walk(const State& state) { return walks_.survey(state) && is_at_rest(state); }
  bool is_at_rest(const State& state);
  void forget_facings(Board& board) const;

  const Problem& problem_;
  const bool objects_face_, tiles_face_;  // Whether any rule could ever read their facings.
  Engine engine_;
  Walks walks_;
  State trial_;
  std::vector<std::uint8_t> packed_;
};

}  // namespace puzzlehand::baba
