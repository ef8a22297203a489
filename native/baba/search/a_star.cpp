// Cheapest-first search over states that are stored whole, so that running out of them is a proof.
#include "baba/search/a_star.hpp"

#include "baba/search/estimate.hpp"
#include "baba/search/lower_bound.hpp"
#include "baba/search/space.hpp"
#include "baba/search/state_keys.hpp"
#include "common/bucket_queue.hpp"

namespace puzzlehand::baba {
namespace {

constexpr std::uint32_t kNoCost = (1U << 22) - 1;
constexpr std::uint32_t kMostGuess = 1U << 18;
// A route is first asked for at this many states, and again each time that they have quadrupled.
constexpr std::uint64_t kFirstExploring = 100'000;

#pragma pack(push, 1)
struct Node {
  std::uint32_t cost() const { return std::uint32_t{cost_high} << 16 | cost_low; }

  StateId parent;
  std::uint16_t cost_low;
  std::uint8_t cost_high : 6;
  std::uint8_t is_expanded : 1;
  std::uint8_t is_at_rest : 1;  // Known to be.
};
#pragma pack(pop)

Node node_of(StateId parent, std::uint32_t cost, bool is_at_rest) {
  return {parent, static_cast<std::uint16_t>(cost), static_cast<std::uint8_t>(cost >> 16), false,
          is_at_rest};
}

class AStar {
 public:
  AStar(const Problem& problem, const Order& order, SearchBudget& budget)
      : problem_(problem),
        order_(order),
        budget_(budget),
        space_(problem),
        region_(space_.new_region()),
        keys_(*problem.start.level, space_.engine()),
        referee_(problem),
        bound_(problem, space_.words()),
        estimate_(problem) {}

  SearchResult run() {
    parent_ = problem_.start;
    if (referee_.judge(parent_) == Verdict::kReached) return {SearchStatus::kSolved, "", true};
    if (parent_.outcome == Outcome::kNone) queue({parent_, {}, 0, false}, kNoState, 0, 0);
    store_waiting();
    take_if_shorter(order_.known_route);
    while (!open_.empty() && !is_settled()) {
      const std::uint32_t priority = open_.lowest();
      if (expand(open_.pop(), priority)) continue;
      if (last_step_) return {SearchStatus::kSolved, best_route(), false};
      return {SearchStatus::kBudget, route_to(most_promising_), false,
              wants_shortest() ? static_cast<int>(priority) : 0};
    }
    if (best_cost_ == kNoCost) return {SearchStatus::kUnsolvable, "", false};
    return {SearchStatus::kSolved, best_route(), wants_shortest()};
  }

 private:
  // A child that is not in the table yet, while the memory for it is being fetched.
  struct Waiting {
    StateKey key;
    KeyView view{nullptr, 0};
    Node node;
    std::uint32_t guess;
  };

  bool wants_shortest() const { return order_.counts_moves && order_.weight == 0; }
  bool is_settled() const {
    return best_cost_ != kNoCost && (!wants_shortest() || open_.lowest() >= best_cost_);
  }

  // Returns false if the budget ran out first.
  bool expand(StateId id, std::uint32_t priority) {
    Node node = table_.node(id);
    if (node.is_expanded) return true;
    node.is_expanded = true;
    table_.set_node(id, node);
    if (order_.find_any_route && table_.size() >= next_exploring_) ask_for_a_route();
    if (budget_.spent(bytes())) return false;
    if (priority >= best_cost_ && wants_shortest()) return true;

    // The bound counts no walks, so a walk must fit between the priority and the best cost.
    const std::uint32_t most_moves = wants_shortest() ? best_cost_ - priority : kNoCost;
    const std::uint32_t changes = keys_.load(table_.key_of(id).first, parent_);
    const bool is_whole =
        space_.each_child(parent_, node.is_at_rest, most_moves, [&](const Space::Child& child) {
          consider(child, id, node.cost() + (order_.counts_moves ? child.moves : 1), changes);
          return child.is_plain || !budget_.is_overdue();
        });
    return store_waiting() && is_whole;
  }

  void consider(const Space::Child& child, StateId parent, std::uint32_t cost,
                std::uint32_t changes) {
    if (cost >= kNoCost - LowerBound::kMost) throw std::bad_alloc();
    if (cost >= best_cost_) return;
    changes += count_change(child);
    if (changes > static_cast<std::uint32_t>(problem_.scope.max_rule_changes.value_or(0))) return;
    const Verdict verdict = referee_.judge(child.state);
    if (verdict == Verdict::kReached) {
      best_cost_ = cost;
      last_step_ = {parent, child.action};
    }
    if (verdict == Verdict::kOpen && !space_.is_dead(child)) queue(child, parent, cost, changes);
  }

  bool count_change(const Space::Child& child) {
    return problem_.scope.max_rule_changes && referee_.differ(*parent_.rules, *child.state.rules);
  }

  void queue(const Space::Child& child, StateId parent, std::uint32_t cost, std::uint32_t changes) {
    const std::uint32_t least = bound_.turns_left(child.state);
    if (least == LowerBound::kNever || cost + least >= best_cost_) return;
    if (waiting_count_ == waiting_.size()) waiting_.emplace_back();
    Waiting& waiting = waiting_[waiting_count_];
    const bool is_at_rest = write_key(child, changes, waiting.key);
    waiting.view = waiting.key;
    waiting.node = node_of(parent, cost, is_at_rest);
    waiting.guess = wants_shortest() ? least : 0;
    if (order_.weight > 0) {
      const StateId known = table_.find(waiting.view);
      if (known != kNoState && table_.node(known).cost() <= cost) return;
      waiting.guess = estimate_(child.state, referee_.is_worded(child.state));
    }
    table_.expect(waiting.view);
    ++waiting_count_;
  }

  // Returns whether the state is known to be at rest.
  bool write_key(const Space::Child& child, std::uint32_t changes, StateKey& key) {
    const bool is_parked = !order_.counts_moves && space_.park(child, region_) != kNoSlot;
    keys_.write(child.state, key, changes);
    return is_parked || child.is_plain;
  }

  // Returns false if the budget has no room for them all.
  bool store_waiting() {
    const std::size_t count = std::exchange(waiting_count_, 0);
    for (std::size_t index = 0; index < count; ++index) {
      if (!budget_.has_room_for_a_state() && table_.size() > 0) return false;
      store(waiting_[index]);
    }
    return true;
  }

  void store(const Waiting& waiting) {
    const auto [id, is_new] = table_.insert(waiting.view, waiting.node);
    if (is_new) {
      budget_.add_states(1);
    } else {
      const Node known = table_.node(id);
      if (known.cost() <= waiting.node.cost() || (known.is_expanded && !wants_shortest())) return;
      table_.set_node(id, waiting.node);
    }
    if (waiting.guess < lowest_guess_) {
      lowest_guess_ = waiting.guess;
      most_promising_ = id;
    }
    const double weighted = waiting.guess * (wants_shortest() ? 1 : order_.weight);
    open_.push(
        waiting.node.cost() + static_cast<std::uint32_t>(std::min<double>(weighted, kMostGuess)),
        id);
  }

  // Any route at all spares the search the states that could not beat it.
  void ask_for_a_route() {
    take_if_shorter(order_.find_any_route(next_exploring_));
    next_exploring_ *= 4;
  }

  void take_if_shorter(const std::optional<std::string>& route) {
    if (!route || route->size() >= best_cost_) return;
    best_cost_ = static_cast<std::uint32_t>(route->size());
    given_route_ = *route;
    last_step_.reset();
  }

  std::uint64_t bytes() const {
    return table_.bytes() + keys_.bytes() + open_.bytes() + estimate_.bytes() + bound_.bytes() +
           overhead(budget_.limits(), 1);
  }

  std::string best_route() {
    return last_step_ ? route_to(last_step_->first, last_step_->second) : given_route_;
  }

  // Nodes keep no action, so each is found again among its parent's children.
  std::string route_to(StateId end, std::optional<Action> last = std::nullopt) {
    std::vector<Action> actions;
    if (last) actions.push_back(*last);
    StateKey wanted, key;
    for (StateId id = end; table_.node(id).parent != kNoState; id = table_.node(id).parent) {
      table_.read_key(id, wanted);
      const std::uint32_t changes =
          keys_.load(table_.key_of(table_.node(id).parent).first, parent_);
      space_.each_child(parent_, false, kNoCost, [&](const Space::Child& child) {
        write_key(child, changes + count_change(child), key);
        if (key == wanted) actions.push_back(child.action);
        return key != wanted;
      });
    }
    return space_.route_of({actions.rbegin(), actions.rend()});
  }

  const Problem& problem_;
  const Order& order_;
  SearchBudget& budget_;
  Space space_;
  Region region_;
  StateKeys keys_;
  Referee referee_;
  LowerBound bound_;
  Estimate estimate_;

  StateTable<Node> table_;
  BucketQueue open_;
  std::vector<Waiting> waiting_;  // Only the first `waiting_count_`; the rest keep their memory.
  std::size_t waiting_count_ = 0;
  State parent_;

  // The best route so far: its last step if this search found it, or else the one that it was
  // given.
  std::uint32_t best_cost_ = kNoCost;
  std::optional<std::pair<StateId, Action>> last_step_;
  std::string given_route_;
  std::uint64_t next_exploring_ = kFirstExploring;

  StateId most_promising_ = kNoState;
  std::uint32_t lowest_guess_ = 0xFFFFFFFF;
};

}  // namespace

SearchResult run_a_star(const Problem& problem, const Order& order, SearchBudget& budget) {
  return AStar(problem, order, budget).run();
}

}  // namespace puzzlehand::baba
