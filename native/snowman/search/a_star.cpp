// A* with partial expansion: a state's costlier children are left unstored until the search gets
// to their estimate, which for most of them is never. That saves most of the memory and hashing.
#include <algorithm>

#include "common/bucket_queue.hpp"
#include "snowman/search/lower_bound.hpp"
#include "snowman/search/search_tree.hpp"
#include "snowman/search/solver.hpp"

namespace puzzlehand::snowman {
namespace {

// Children this far above the level being searched are stored at once, which costs less than
// coming back for them. Walks spread the estimates in moves much wider than those in pushes.
constexpr int kPushesLookahead = 1;
constexpr int kMovesLookahead = 16;

constexpr std::size_t kFewPushes = 40;
constexpr int kMostCost = (1 << 18) - 1;

#pragma pack(push, 1)
struct Node {
  int cost() const { return cost_high << 16 | cost_low; }

  StateId parent;
  std::uint16_t cost_low;
  std::uint8_t cost_high : 2;
  // The low bits of the level at which it waits, which tell most stale entries of the queue.
  std::uint8_t level : 4;
  std::uint8_t is_begun : 1;  // its children below that level are stored
  std::uint8_t is_done : 1;
};
#pragma pack(pop)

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
    if (estimate != kLost) add_child(kNoState, 0, estimate);
    store_children();
    while (!open_.empty()) {
      const auto level = static_cast<int>(open_.lowest());
      const StateId state = open_.pop_newest();  // as it is the deepest
      const Node node = tree_.node(state);
      if (node.is_done || node.level != level % 16) continue;
      if (node.cost() == level) {
        return {SearchStatus::kSolved, route_to(state, tree_, start_), true};
      }
      if (!expand(state, node, level)) return {SearchStatus::kBudget, "", false, level};
    }
    return {SearchStatus::kUnsolvable, "", false};
  }

 private:
  // A child that is not in the tree yet, while the memory for it is being fetched.
  struct Child {
    StateKey key;
    KeyView view{nullptr, 0};
    Node node;
    int estimate;
  };

  // False if the budget ran out.
  bool expand(StateId state, Node node, int level) {
    position_.load(tree_.key_of(state).first);
    position_.list_pushes(pushes_);
    bound_.set_parent(position_);
    int next_level = kLost;
    for (const Push& push : pushes_) {
      position_.make(push);
      const int cost = node.cost() + position_.cost_of(push);
      const int estimate = std::min(kLost, cost + bound_.of_child(position_));
      if (estimate > level + lookahead_) {
        next_level = std::min(next_level, estimate);
      } else if (!node.is_begun || estimate >= level) {
        add_child(state, cost, estimate);
      }
      position_.take_back();
      // Only a large board has so many pushes, and makes each slow.
      if (pushes_.size() > kFewPushes && (!store_children() || is_spent())) return false;
    }
    if (!store_children() || is_spent()) return false;
    node.is_begun = true;
    node.is_done = next_level == kLost;
    node.level = static_cast<std::uint8_t>(next_level % 16);
    tree_.set_node(state, node);
    if (!node.is_done) open_.push(static_cast<std::uint32_t>(next_level), state);
    return true;
  }

  bool is_spent() { return budget_.spent(tree_.bytes() + bound_.bytes() + open_.bytes()); }

  void add_child(StateId parent, int cost, int estimate) {
    if (cost > kMostCost) throw std::bad_alloc();
    if (child_count_ == children_.size()) children_.emplace_back();
    Child& child = children_[child_count_++];
    position_.write_key(child.key);
    child.view = child.key;
    child.node = {parent,
                  static_cast<std::uint16_t>(cost),
                  static_cast<std::uint8_t>(cost >> 16),
                  static_cast<std::uint8_t>(estimate % 16),
                  false,
                  false};
    child.estimate = estimate;
    tree_.expect(child.view);
  }

  // False if the budget has no room for them all.
  bool store_children() {
    const std::size_t count = std::exchange(child_count_, 0);
    for (std::size_t index = 0; index < count; ++index) {
      if (!budget_.has_room_for_a_state() && tree_.size() > 0) return false;
      const Child& child = children_[index];
      const auto [state, is_new] = tree_.insert(child.view, child.node);
      if (is_new) {
        budget_.add_states(1);
      } else if (tree_.node(state).cost() <= child.node.cost()) {
        continue;
      }
      tree_.set_node(state, child.node);
      open_.push(static_cast<std::uint32_t>(child.estimate), state);
    }
    return true;
  }

  const Position start_;
  Position position_;
  LowerBound bound_;
  SearchBudget& budget_;
  const int lookahead_;

  StateTable<Node> tree_;
  BucketQueue open_;             // by estimate
  std::vector<Child> children_;  // only the first `child_count_`; the rest keep their memory
  std::size_t child_count_ = 0;
  std::vector<Push> pushes_;
};

}  // namespace

SearchResult solve_optimally(const Board& start, Measure measure, SearchBudget& budget) {
  return AStar(start, measure, budget).run();
}

}  // namespace puzzlehand::snowman
