// Best-first search by novelty. A state is followed up in two ways: once by all of its actions,
// and again and again by random macros.
#include "baba/search/explorer.hpp"

#include "baba/search/macros.hpp"
#include "baba/search/novelty.hpp"
#include "baba/search/route_to_beat.hpp"
#include "baba/search/shares.hpp"
#include "baba/search/state_keys.hpp"
#include "common/bucket_queue.hpp"

namespace puzzlehand::baba {
namespace {

constexpr int kMacrosAtOnce = 16;
// All but one in this many turns for macros go by shares, and each also expands a few states.
constexpr std::size_t kTurnsPerUnshared = 4;
constexpr int kExpansionsPerShare = 2;

// Most states are never followed up, so one is kept as just the actions that lead to it.
struct ExplorerNode {
  std::uint32_t parent;
  std::uint32_t first_action;  // They end where the next node's begin.
  StateId stored = kNoState;   // The whole state, once it has been followed up.
  std::uint16_t moves;         // Kept only while there is a route to beat.
  std::uint16_t macro_cost;
  std::uint8_t macro_runs = 0;
  bool is_expanded = false;
};

class Explorer {
 public:
  Explorer(Exploration& exploration, int thread, std::uint64_t seed)
      : exploration_(exploration),
        budget_(exploration.budget),
        weights_(weights_of(thread)),
        space_(exploration.problem),
        region_(space_.new_region()),
        keys_(*exploration.problem.start.level, space_.engine()),
        referee_(exploration.problem),
        novelty_(space_, weights_),
        to_beat_(space_, exploration.route_to_beat),
        macros_(space_, referee_, budget_, seed, [this](MacroRunner& runner) { offer(runner); }) {}

  SearchResult run() {
    parent_ = child_ = exploration_.problem.start;
    offer({child_, {}, 0, false}, nullptr, 0);
    for (std::size_t turn = 0, macro_turns = 0; !route_; ++turn) {
      if (expanded_ == nodes_.size() && budget_.has_room_for_a_state()) {
        return {SearchStatus::kUnsolvable, "", false};
      }
      if (exploration_.is_over || budget_.spent(declare_bytes())) return {};
      view_ = weights_.turns[turn % weights_.turns.size()];
      if (view_ != kMacros) {
        expand_best(open_[view_]);
      } else if (++macro_turns % kTurnsPerUnshared != 0) {
        follow_up(shares_.next());
      } else {
        const std::uint32_t id = open_[kMacros].pop();
        open_[kMacros].push(count_macro_run(id), id);
        run_macros(id);
      }
    }
    return {SearchStatus::kSolved, *route_, false};
  }

 private:
  void follow_up(Shares::Context& context) {
    const std::uint32_t best = context.for_macros.top().second;
    context.for_macros.pop();
    context.for_macros.emplace(count_macro_run(best), best);
    run_macros(best);
    view_ = kWriting;
    for (int count = 0; count < kExpansionsPerShare && !route_ && !context.for_steps.empty();) {
      const std::uint32_t id = context.for_steps.top().second;
      context.for_steps.pop();
      if (nodes_[id].is_expanded) continue;
      expand(id);
      ++count;
    }
  }

  void expand_best(BucketQueue& queue) {
    std::uint32_t id = queue.pop();
    while (nodes_[id].is_expanded) id = queue.pop();
    expand(id);
  }

  void expand(std::uint32_t id) {
    nodes_[id].is_expanded = true;
    ++expanded_;
    load(id);
    child_ = parent_;
    space_.each_child(child_, false, Walks::kAnyLength, [&](const Space::Child& child) {
      const Verdict verdict = referee_.judge(child.state);
      if (verdict == Verdict::kReached) finish(&child.action, 1, child.moves);
      if (verdict == Verdict::kOpen && !space_.is_dead(child)) offer(child, &child.action, 1);
      return !route_ && !budget_.is_overdue();
    });
  }

  // Returns what the node's next run of macros costs.
  int count_macro_run(std::uint32_t id) {
    ExplorerNode& node = nodes_[id];
    node.macro_runs += node.macro_runs < 255;
    return node.macro_cost + cost_of(node.macro_runs + 1U);
  }

  void run_macros(std::uint32_t id) {
    load(id);
    if (const MacroRunner* runner = macros_.run(parent_, kMacrosAtOnce)) {
      finish(runner->actions().data(), runner->actions().size(), runner->moves());
    }
  }

  // Makes the node the current one, and `parent_` its state.
  void load(std::uint32_t id) {
    current_ = id;
    ExplorerNode& node = nodes_[current_];
    if (node.stored != kNoState) {
      keys_.load(states_.key_of(node.stored).first, parent_);
      return;
    }
    if (current_ != 0) keys_.load(states_.key_of(nodes_[node.parent].stored).first, parent_);
    each_action(current_, [&](Action action) { space_.play(parent_, action); });
    keys_.write(parent_, key_);
    node.stored = states_.insert(key_, 0).first;
  }

  template <typename Visitor>
  void each_action(std::uint32_t id, Visitor&& visit) const {
    const std::size_t end = id + 1 < nodes_.size() ? nodes_[id + 1].first_action : actions_.size();
    for (std::size_t index = nodes_[id].first_action; index < end; ++index) visit(actions_[index]);
  }

  void offer(MacroRunner& runner) {
    const Space::Child child{runner.state(), {}, runner.moves(), runner.is_calm()};
    if (!space_.is_dead(child)) offer(child, runner.actions().data(), runner.actions().size());
  }

  void offer(const Space::Child& child, const Action* actions, std::size_t count) {
    if (!budget_.has_room_for_a_state()) return;
    State& state = child.state;
    const std::uint32_t moves =
        to_beat_.is_set() && count > 0 ? nodes_[current_].moves + child.moves : 0;
    if (to_beat_.is_too_long(moves + 1) && count > 0) return;
    const Slot walker = space_.survey(child, region_);
    if (!seen_.lower(mix(hash_of(state, walker)), moves)) return;
    if (actions_.size() + count >= kNoState) throw std::bad_alloc();
    budget_.add_states(1);
    Novelty::Scores scores = novelty_.score(parent_, state, walker, region_, view_ == kWriting);
    const int lag = to_beat_.cost(novelty_.context(), moves);
    for (int& score : scores) score += lag;
    const auto id = static_cast<std::uint32_t>(nodes_.size());
    for (std::size_t view = 0; view < kViewCount; ++view) open_[view].push(scores[view], id);
    shares_.add(novelty_.context(), state.rules->identity(), {scores[kMacros], id},
                {std::min(scores[kWriting], scores[kPhrasing]), id});
    nodes_.push_back({current_, static_cast<std::uint32_t>(actions_.size()), kNoState,
                      static_cast<std::uint16_t>(moves),
                      static_cast<std::uint16_t>(scores[kMacros])});
    actions_.insert(actions_.end(), actions, actions + count);
  }

  // The same wherever in its region a calm state's walker stands.
  std::uint64_t hash_of(State& state, Slot walker) const {
    if (walker == kNoSlot) return position_hash(state);
    const Unit before = state.board[walker];
    put(state.board, walker, region_.first());
    state.board.face(walker, kRight);
    const std::uint64_t hash = position_hash(state);
    put(state.board, walker, before.cell);
    state.board.face(walker, before.facing);
    return hash;
  }

  void finish(const Action* last, std::size_t count, std::uint32_t moves) {
    if (to_beat_.is_too_long(nodes_[current_].moves + moves)) return;
    std::vector<std::uint32_t> line;
    for (std::uint32_t id = current_; id != 0; id = nodes_[id].parent) line.push_back(id);
    std::vector<Action> actions;
    for (auto id = line.rbegin(); id != line.rend(); ++id) {
      each_action(*id, [&](Action action) { actions.push_back(action); });
    }
    actions.insert(actions.end(), last, last + count);
    route_ = space_.route_of(actions);
  }

  // Returns what all threads hold.
  std::uint64_t declare_bytes() {
    std::uint64_t held = states_.bytes() + keys_.bytes() + seen_.bytes() + novelty_.bytes();
    held += shares_.bytes() +
            (nodes_.size() * sizeof(ExplorerNode) + actions_.size() * sizeof(Action)) * 17 / 16;
    for (const BucketQueue& queue : open_) held += queue.bytes();
    return exploration_.bytes += held - std::exchange(declared_, held);
  }

  Exploration& exploration_;
  SearchBudget& budget_;
  const Weights weights_;
  Space space_;
  Region region_;
  StateKeys keys_;
  Referee referee_;
  Novelty novelty_;
  RouteToBeat to_beat_;
  Macros macros_;

  std::deque<ExplorerNode> nodes_;
  std::deque<Action> actions_;
  StateTable<char> states_;
  HashCounts seen_;
  std::array<BucketQueue, kViewCount> open_;  // Each has every node.
  Shares shares_;
  std::size_t expanded_ = 0;
  std::uint64_t declared_ = 0;
  std::optional<std::string> route_;

  View view_ = kMacros;
  std::uint32_t current_ = 0;
  State parent_, child_;
  StateKey key_;
};

}  // namespace

SearchResult explore(Exploration& exploration, int thread, std::uint64_t seed) {
  return Explorer(exploration, thread, seed).run();
}

}  // namespace puzzlehand::baba
