// Scores a state by how often its like has been seen. Lower is better.
//
// A feature seen for the nth time costs log n. Costs of nested features add up, so the nth
// situation of its kind gets about 1/n of the effort that the first got, and none is shut out.
// A setting is a situation in a stage.
#pragma once

#include "baba/search/features.hpp"
#include "baba/search/hash_counts.hpp"
#include "baba/search/near_sentences.hpp"
#include "baba/search/obstacles.hpp"
#include "baba/search/weights.hpp"

namespace puzzlehand::baba {

// Four times the binary logarithm, roughly, in whole numbers so that all platforms search alike.
int cost_of(std::uint32_t count);

// For one thread.
class Novelty {
 public:
  using Scores = std::array<int, kViewCount>;

  Novelty(Space& space, const Weights& weights)
      : weights_(weights),
        features_(space),
        obstacles_(space),
        sentences_(*space.problem().start.level) {}

  // Also counts the state as seen. `walker` and `region` are as for `Features::read`. Looking for
  // sentences is slow, so only the view that lives on them asks for it.
  Scores score(const State& parent, const State& child, Slot walker, Region& region,
               bool looks_for_sentences);
  // Of the state last scored.
  std::uint64_t context() const { return features_.context(); }
  std::uint64_t bytes() const {
    return counts_.bytes() + ranks_.bytes() + settings_.bytes() + most_freedom_.size() * 48;
  }

 private:
  std::uint32_t count_rarest(std::uint64_t context, const Features::List& features);
  std::uint32_t rate_setting(const State& state, std::uint64_t stage);
  int sentence_cost(const State& parent, const State& child, std::uint64_t context, int most);
  int phrasing_cost(std::uint64_t context);
  int macro_cost(std::uint64_t setting);

  const Weights& weights_;
  Features features_;
  Obstacles obstacles_;
  NearSentences sentences_;
  HashCounts counts_;
  HashCounts ranks_;     // For each stage, situation and phrasing, how rare it was when it was new.
  HashCounts settings_;  // For each setting, its cost in steps and, in the low byte, in macros.
  std::unordered_map<std::uint64_t, int> most_freedom_;  // For each set of rooms to walk in.
};

}  // namespace puzzlehand::baba
