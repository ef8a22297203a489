// Shares effort out nearly evenly among contexts. By their scores alone, one that is reached late
// or has few states would get next to none, and it is often the one that leads on.
#pragma once

#include <queue>
#include <unordered_map>

#include "baba/search/novelty.hpp"
#include "common/bucket_queue.hpp"

namespace puzzlehand::baba {

class Shares {
 public:
  // A cost, and the node that has it.
  using Entry = std::pair<int, std::uint32_t>;
  using Heap = std::priority_queue<Entry, std::vector<Entry>, std::greater<>>;
  struct Context {
    Heap for_macros, for_steps;
    std::uint32_t turns = 0;
    int handicap = 0;
  };

  // `rules` is a hash of the context's rules.
  void add(std::uint64_t context, std::uint64_t rules, Entry for_macros, Entry for_steps) {
    const auto [place, is_new] =
        numbers_.try_emplace(context, static_cast<std::uint32_t>(contexts_.size()));
    // Things that multiply make thousands of contexts, which must not crowd out other rules.
    if (is_new) contexts_.emplace_back().handicap = cost_of(variants_.count(mix(rules))) / 2;
    contexts_[place->second].for_macros.push(for_macros);
    contexts_[place->second].for_steps.push(for_steps);
    if (is_new) wait(place->second);
    ++nodes_;
  }

  // The one whose turn it is.
  Context& next() {
    const std::uint32_t number = waiting_.pop();
    ++contexts_[number].turns;
    wait(number);
    return contexts_[number];
  }

  std::uint64_t bytes() const {
    return nodes_ * 4 * sizeof(Entry) + contexts_.size() * 200 + variants_.bytes();
  }

 private:
  void wait(std::uint32_t number) {
    const Context& context = contexts_[number];
    const int best = context.for_macros.top().first;
    waiting_.push(cost_of(context.turns + 1) + context.handicap + best / 4, number);
  }

  std::unordered_map<std::uint64_t, std::uint32_t> numbers_;
  std::deque<Context> contexts_;
  BucketQueue waiting_;
  HashCounts variants_;  // For each set of rules, its contexts.
  std::uint64_t nodes_ = 0;
};

}  // namespace puzzlehand::baba
