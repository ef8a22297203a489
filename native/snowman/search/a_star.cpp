// A* with partial expansion: a state's costlier children are left unstored until the search gets
// to their estimate, which for most of them is never. That saves most of the memory and hashing.
#include <algorithm>
#include <deque>
#include <map>

#include "snowman/search/lower_bound.hpp"
#include "snowman/search/search_tree.hpp"
#include "snowman/search/solver.hpp"

namespace puzzlehand::snowman {
namespace {

// Children this far above the level being searched are stored at once, which costs less than
// coming back for them. Walks spread the estimates in moves much wider than those in pushes.
constexpr int kPushesLookahead = 1;
constexpr int kMovesLookahead = 16;

class AStar {
 public:
  AStar(const Board& start, Measure measure, SearchBudget& budget)
      : start_(start, measure),
        position_(start_),
        bound_(start, budget.limits().memory_bytes),
        budget_(budget),
        lookahead_(measure == Measure::kMoves ? kMovesLookahead : kPushesLookahead) {}

  SearchResult run() {
    bound_.set_parent(position_);
    const int estimate = bound_.of_parent(position_);
    if (estimate != kLost) reach({kNoState, 0}, estimate);
    while (!open_.empty()) {
      auto& [level, entries] = *open_.begin();
      if (entries.empty()) {
        open_.erase(open_.begin());
        continue;
      }
      const Entry entry = entries.back();
      entries.pop_back();
      --open_count_;
      if (entry.cost != tree_.node(entry.state).cost) continue;
      if (entry.cost == level) {
        return {SearchStatus::kSolved, route_to(entry.state, tree_, start_), true};
      }
      if (!expand(entry, level)) return {};
    }
    return {SearchStatus::kUnsolvable, "", false};
  }

 private:
  struct Entry {
    StateId state;
    int cost;          // stale if the state has since been reached more cheaply
    int stored_up_to;  // children with estimates up to this were stored by an earlier expansion
  };

  // False if the budget ran out.
  bool expand(const Entry& entry, int level) {
    tree_.read_key(entry.state, key_);
    position_.load(key_);
    position_.list_pushes(pushes_);
    bound_.set_parent(position_);
    const int store_up_to = level + lookahead_;
    int next_level = kLost;
    for (const Push& push : pushes_) {
      position_.make(push);
      const int cost = entry.cost + position_.cost_of(push);
      const int estimate = cost + bound_.of_child(position_);
      if (estimate > store_up_to) {
        next_level = std::min(next_level, estimate);
      } else if (estimate > entry.stored_up_to) {
        reach({entry.state, cost}, estimate);
      }
      position_.take_back();
      if (budget_.spent(tree_.bytes() + bound_.bytes() + open_count_ * sizeof(Entry))) return false;
    }
    if (next_level != kLost) enqueue({entry.state, entry.cost, store_up_to}, next_level);
    return true;
  }

  void reach(const Node& node, int estimate) {
    position_.write_key(key_);
    const auto [state, is_new] = tree_.insert(key_, node);
    if (!is_new && tree_.node(state).cost <= node.cost) return;
    budget_.add_states(is_new);
    tree_.node(state) = node;
    enqueue({state, node.cost, 0}, estimate);
  }

  void enqueue(const Entry& entry, int level) {
    open_[level].push_back(entry);
    ++open_count_;
  }

  const Position start_;
  Position position_;
  LowerBound bound_;
  SearchBudget& budget_;
  const int lookahead_;

  SearchTree tree_;
  std::map<int, std::deque<Entry>> open_;  // by estimate; the newest first, as it is the deepest
  std::uint64_t open_count_ = 0;
  StateKey key_;
  std::vector<Push> pushes_;
};

}  // namespace

SearchResult solve_optimally(const Board& start, Measure measure, SearchBudget& budget) {
  return AStar(start, measure, budget).run();
}

}  // namespace puzzlehand::snowman
