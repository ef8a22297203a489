// Best-first search by novelty. Each thread explores by itself with a taste of its own: what one
// taste finds in a moment another may never find, so that gains more than sharing one search would.
#include <future>
#include <system_error>

#include "baba/search/bucket_queue.hpp"
#include "baba/search/novelty.hpp"
#include "baba/search/referee.hpp"
#include "baba/search/searches.hpp"
#include "baba/search/space.hpp"

namespace puzzlehand::baba {
namespace {

Taste taste_of(int thread) {
  Taste taste =
      thread % 2 == 0
          ? Taste{{kWriting, kWriting, kPhrasing, kWriting, kWriting, kRoaming}, 4, 4, 6, 20, 4}
          : Taste{{kWriting, kPhrasing, kPhrasing, kRoaming}, 2, 2, 2, 12, 8};
  taste.rarity += thread / 2 % 4;
  taste.no_sentence += thread / 2 * 3;
  return taste;
}

// What the threads share.
struct Expedition {
  const Problem& problem;
  SearchBudget& budget;
  std::atomic<std::uint64_t> bytes{0};
  std::atomic<bool> is_over{false};
};

struct Node {
  StateId parent;
  Action action;
};

// Most states are never expanded, so one is kept as just its hash and the action that leads to it.
// Only the expanded ones are stored whole.
class Explorer {
 public:
  Explorer(Expedition& expedition, const Taste& taste)
      : expedition_(expedition),
        turns_(taste.turns),
        space_(expedition.problem),
        referee_(expedition.problem),
        novelty_(*expedition.problem.start.level, taste) {}

  // kUnsolvable means only that it ran out of hashes.
  SearchResult run() {
    parent_ = expedition_.problem.start;
    bool goes_on = expand({kNoState, {Action::kInPlace, Input::kWait}});
    for (std::size_t turn = 0; goes_on; ++turn) {
      if (turn == leaves_.size()) return {SearchStatus::kUnsolvable, "", false};
      const Node node = take(open_[turns_[turn % turns_.size()]]);
      tree_.read_key(node.parent, key_);
      space_.load(key_, parent_);
      space_.play(parent_, node.action);
      goes_on = expand(node);
    }
    return result_;
  }

 private:
  Node take(BucketQueue& queue) {
    std::uint32_t leaf = queue.pop();
    while (is_taken_[leaf]) leaf = queue.pop();
    is_taken_[leaf] = true;
    return leaves_[leaf];
  }

  // Returns whether the search goes on.
  bool expand(const Node& node) {
    space_.make_key(parent_, key_);
    const StateId id = tree_.insert(key_, node).first;
    space_.list_actions(parent_, actions_);
    const std::uint64_t bytes = declare_bytes();
    for (const Action action : actions_) {
      if (expedition_.is_over || expedition_.budget.spent(bytes)) return false;
      child_ = parent_;
      space_.play(child_, action);
      const Verdict verdict = referee_.judge(child_);
      if (verdict == Verdict::kReached) {
        result_ = {SearchStatus::kSolved, space_.route_to(Node{id, action}, tree_), false};
        return false;
      }
      if (verdict == Verdict::kOpen && !space_.is_dead(child_)) offer({id, action});
    }
    return true;
  }

  void offer(const Node& leaf) {
    const Walks* walks = space_.park(child_) ? &space_.walks() : nullptr;
    if (seen_.count(mix(position_hash(child_))) > 1) return;
    expedition_.budget.add_states(1);
    const Novelty::Scores scores = novelty_.score(parent_, child_, walks);
    for (std::size_t view = 0; view < kViewCount; ++view) {
      open_[view].push(scores[view], static_cast<std::uint32_t>(leaves_.size()));
    }
    leaves_.push_back(leaf);
    is_taken_.push_back(false);
  }

  // Returns what all threads hold.
  std::uint64_t declare_bytes() {
    std::uint64_t held = tree_.bytes() + seen_.bytes() + novelty_.bytes();
    held += leaves_.size() * (sizeof(Node) + 1);
    for (const BucketQueue& queue : open_) held += queue.bytes();
    return expedition_.bytes += held - std::exchange(declared_, held);
  }

  Expedition& expedition_;
  const std::vector<View> turns_;
  Space space_;
  Referee referee_;
  Novelty novelty_;

  StateTable<Node> tree_;
  Tally seen_;
  std::deque<Node> leaves_;
  std::vector<bool> is_taken_;
  std::array<BucketQueue, kViewCount> open_;  // Each has every leaf.
  std::uint64_t declared_ = 0;
  SearchResult result_;

  State parent_, child_;
  std::vector<Action> actions_;
  StateKey key_;
};

// However one thread's search ends, it ends the others'.
SearchResult explore(Expedition& expedition, int thread) {
  SearchResult result;
  try {
    Explorer explorer(expedition, taste_of(thread));
    result = explorer.run();
    expedition.is_over = true;
  } catch (const std::bad_alloc&) {
    expedition.is_over = true;  // The system has less memory than the budget allows.
  }
  return result;
}

}  // namespace

SearchResult search_by_novelty(const Problem& problem, SearchBudget& budget) {
  if (problem.start.outcome != Outcome::kNone) return search_by_actions(problem, budget);
  const SearchLimits& limits = budget.limits();
  // At least half of the memory is for states.
  const auto affordable = static_cast<int>(limits.memory_bytes / 2 / kThreadBytes);
  const int threads = std::max(1, std::min(limits.threads, affordable));
  Expedition expedition{problem, budget, {overhead(limits, threads)}};
  std::vector<std::future<SearchResult>> others;
  try {
    for (int thread = 1; thread < threads; ++thread) {
      others.push_back(std::async(std::launch::async, explore, std::ref(expedition), thread));
    }
  } catch (const std::system_error&) {
    // The system gives no more threads; those that started will do.
  }
  SearchResult best = explore(expedition, 0);
  for (std::future<SearchResult>& other : others) {
    const SearchResult result = other.get();
    if (best.status == SearchStatus::kBudget || result.status == SearchStatus::kSolved)
      best = result;
  }
  // Hashes are blind to the order of units, so running out of them proves nothing yet.
  return best.status == SearchStatus::kUnsolvable ? search_by_actions(problem, budget) : best;
}

}  // namespace puzzlehand::baba
