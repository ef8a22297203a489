// Cheapest-first search over states that are stored whole, so that running out of them is a proof.
#include "baba/search/bucket_queue.hpp"
#include "baba/search/estimate.hpp"
#include "baba/search/searches.hpp"
#include "baba/search/space.hpp"

namespace puzzlehand::baba {
namespace {

enum class Cost { kMoves, kActions };

struct Node {
  StateId parent;
  Action action;
  std::uint32_t cost : 31;
  std::uint32_t expanded : 1;
};

class Exhaustive {
 public:
  Exhaustive(const Problem& problem, Cost cost, double weight, SearchBudget& budget)
      : problem_(problem),
        cost_(cost),
        weight_(weight),
        budget_(budget),
        space_(problem),
        referee_(problem),
        estimate_(problem) {}

  SearchResult run() {
    child_ = problem_.start;
    if (referee_.judge(child_) == Verdict::kReached) return {SearchStatus::kSolved, "", true};
    if (child_.outcome == Outcome::kNone) store({kNoState, {0, Input::kWait}, 0, 0}, 0);
    while (!open_.empty() && !is_settled()) {
      if (expand(open_.pop())) continue;
      if (best_) return {SearchStatus::kSolved, route_to(*best_), false};
      return {SearchStatus::kBudget, route_to(table_.node(most_promising_)), false};
    }
    if (!best_) return {SearchStatus::kUnsolvable, "", false};
    return {SearchStatus::kSolved, route_to(*best_), wants_shortest()};
  }

 private:
  bool wants_shortest() const { return cost_ == Cost::kMoves && weight_ == 0; }
  bool is_settled() const {
    return best_ && (!wants_shortest() || open_.lowest() + 1 >= best_->cost);
  }

  // Returns false if the budget ran out first.
  bool expand(StateId id) {
    Node& node = table_.node(id);
    if (node.expanded) return true;
    node.expanded = true;
    const int changes = load(id);
    const bool walks = space_.list_actions(parent_, actions_);
    for (const Action action : actions_) {
      if (budget_.spent(bytes())) return false;
      const std::uint32_t walk =
          walks && cost_ == Cost::kMoves ? space_.walks().distance(action.from) : 0;
      child_ = parent_;
      space_.play(child_, action);
      consider({id, action, node.cost + walk + 1, 0}, changes);
    }
    return true;
  }

  void consider(const Node& node, int changes) {
    if (best_ && node.cost >= best_->cost) return;
    if (const std::optional<int> most = problem_.scope.max_rule_changes) {
      changes += referee_.differ(*parent_.rules, *child_.rules);
      if (changes > *most) return;
    }
    const Verdict verdict = referee_.judge(child_);
    if (verdict == Verdict::kReached) best_ = node;
    if (verdict == Verdict::kOpen && !space_.is_dead(child_)) store(node, changes);
  }

  void store(const Node& node, int changes) {
    if (cost_ == Cost::kActions) space_.park(child_);
    space_.make_key(child_, key_);
    if (problem_.scope.max_rule_changes) key_.push_back(static_cast<std::uint32_t>(changes));
    const auto [id, is_new] = table_.insert(key_, node);
    budget_.add_states(is_new);
    if (!is_new) {
      Node& known = table_.node(id);
      if (known.expanded || known.cost <= node.cost) return;
      known = node;
    }
    const std::uint32_t guess = weight_ > 0 ? estimate_(child_, referee_.is_worded(child_)) : 0;
    if (guess < lowest_guess_) {
      lowest_guess_ = guess;
      most_promising_ = id;
    }
    open_.push(node.cost + static_cast<std::uint32_t>(weight_ * guess), id);
  }

  // Returns the rule changes so far.
  int load(StateId id) {
    table_.read_key(id, key_);
    space_.load(key_, parent_);
    return problem_.scope.max_rule_changes ? static_cast<int>(key_.back()) : 0;
  }

  std::uint64_t bytes() const {
    return table_.bytes() + open_.bytes() + estimate_.bytes() + overhead(budget_.limits(), 1);
  }

  std::string route_to(const Node& node) { return space_.route_to(node, table_); }

  const Problem& problem_;
  const Cost cost_;
  const double weight_;
  SearchBudget& budget_;
  Space space_;
  Referee referee_;
  Estimate estimate_;

  StateTable<Node> table_;
  BucketQueue open_;
  std::optional<Node> best_;  // The last step of the best route so far.
  StateId most_promising_ = kNoState;
  std::uint32_t lowest_guess_ = 0xFFFFFFFF;

  State parent_, child_;
  std::vector<Action> actions_;
  StateKey key_;
};

}  // namespace

SearchResult search_by_moves(const Problem& problem, double weight, SearchBudget& budget) {
  return Exhaustive(problem, Cost::kMoves, weight, budget).run();
}

SearchResult search_by_actions(const Problem& problem, SearchBudget& budget) {
  return Exhaustive(problem, Cost::kActions, 0, budget).run();
}

}  // namespace puzzlehand::baba
