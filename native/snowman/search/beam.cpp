// Beam search, wider each time it fails. A beam that never had to drop a state has tried them all.
#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "snowman/search/lower_bound.hpp"
#include "snowman/search/search_tree.hpp"
#include "snowman/search/solver.hpp"

namespace puzzlehand::snowman {
namespace {

// The first beam is this wide, or less where a large board makes each state slow.
constexpr std::size_t kFirstWidth = 64;
constexpr std::size_t kFirstWidthTimesCells = 1 << 14;
constexpr std::size_t kWidening = 4;
// A beam that has dropped states gives up after this many pushes that bring it no nearer.
constexpr int kPatience = 20;

struct BeamNode {
  StateId parent;
  int left;  // pushes, at least
};
using SearchTree = StateTable<BeamNode>;

class Beam {
 public:
  Beam(const Position& start, LowerBound& bound, std::size_t width, SearchBudget& budget)
      : start_(start), position_(start), bound_(bound), width_(width), budget_(budget) {}

  // kBudget also if the beam was too narrow.
  SearchResult run() {
    position_.write_key(key_);
    layer_ = {tree_.insert(key_, {kNoState, kLost}).first};
    int nearest = kLost;
    int pushes_since_nearer = 0;
    while (!layer_.empty() && !(dropped_any_ && pushes_since_nearer > kPatience)) {
      const int left = tree_.node(layer_.front()).left;
      if (left == 0) return {SearchStatus::kSolved, route_to(layer_.front(), tree_, start_), false};
      pushes_since_nearer = left < nearest ? 0 : pushes_since_nearer + 1;
      nearest = std::min(nearest, left);

      Children children;
      for (const StateId parent : layer_) {
        if (!expand(parent, children)) return {};
      }
      keep_best(children);
    }
    return {dropped_any_ ? SearchStatus::kBudget : SearchStatus::kUnsolvable, "", false};
  }

 private:
  struct Candidate {
    int rank;
    StateId child;
    std::uint64_t snow;

    bool operator<(const Candidate& other) const {
      return std::tie(rank, child) < std::tie(other.rank, other.child);
    }
  };

  // The states one push after the layer.
  struct Children {
    SearchTree states;
    std::vector<Candidate> candidates;

    // Generous, as it stands for the sorting and the next layer too.
    std::uint64_t bytes() const {
      return states.bytes() * 3 / 2 + 3 * candidates.size() * sizeof(Candidate);
    }
  };

  // False if the budget ran out.
  bool expand(StateId parent, Children& children) {
    position_.load(tree_.key_of(parent).first);
    position_.list_pushes(pushes_);
    bound_.set_parent(position_);
    for (const Push& push : pushes_) {
      position_.make(push);
      if (const int left = bound_.of_child(position_); left != kLost) {
        add_child({parent, left}, children);
      }
      position_.take_back();
      if (budget_.spent(tree_.bytes() + children.bytes() + bound_.bytes())) return false;
    }
    return true;
  }

  void add_child(const BeamNode& node, Children& children) {
    position_.write_key(key_);
    if (tree_.find(key_) != kNoState) return;
    const auto [child, is_new] = children.states.insert(key_, node);
    if (!is_new) return;
    children.candidates.push_back({node.left, child, position_.snow_hash()});
    budget_.add_states(1);
  }

  // Rooms are mostly lost by using the wrong snow, which the bound sees late. So a state ranks one
  // push worse for each doubling of the better ones that have the same snow left.
  void keep_best(Children& children) {
    std::vector<Candidate>& candidates = children.candidates;
    std::sort(candidates.begin(), candidates.end());
    if (candidates.size() > width_) {
      std::unordered_map<std::uint64_t, unsigned> alike;
      for (Candidate& candidate : candidates) {
        for (unsigned better = alike[candidate.snow]++; better; better /= 2) ++candidate.rank;
      }
      std::sort(candidates.begin(), candidates.end());
      candidates.resize(width_);
      dropped_any_ = true;
    }
    layer_.clear();
    for (const Candidate& candidate : candidates) {
      children.states.read_key(candidate.child, key_);
      layer_.push_back(tree_.insert(key_, children.states.node(candidate.child)).first);
    }
  }

  const Position& start_;
  Position position_;
  LowerBound& bound_;
  const std::size_t width_;
  SearchBudget& budget_;

  SearchTree tree_;
  std::vector<StateId> layer_;  // the nearest to a solution first
  bool dropped_any_ = false;
  StateKey key_;
  std::vector<Push> pushes_;
};

}  // namespace

SearchResult solve_quickly(const Board& start, SearchBudget& budget) {
  const Position position(start, Measure::kPushes);
  LowerBound bound(start, budget.limits().memory_bytes);
  bound.set_parent(position);
  const int left = bound.of_parent(position);
  if (left == 0) return {SearchStatus::kSolved, "", true};
  if (left == kLost) return {SearchStatus::kUnsolvable, "", false};
  const std::size_t first_width =
      std::min(kFirstWidth, 1 + kFirstWidthTimesCells / start.cells.size());
  for (std::size_t width = first_width;; width *= kWidening) {
    const SearchResult result = Beam(position, bound, width, budget).run();
    if (result.status != SearchStatus::kBudget || budget.stopped()) return result;
  }
}

}  // namespace puzzlehand::snowman
