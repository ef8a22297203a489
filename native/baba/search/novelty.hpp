// Scores a state by how often its like has been seen. Lower is better.
//
// A feature seen for the nth time costs log n. Costs of nested features add up, so the nth
// situation of its kind gets about 1/n of the effort that the first got, and none is shut out.
#pragma once

#include "baba/search/drafts.hpp"
#include "baba/search/features.hpp"
#include "baba/search/tally.hpp"

namespace puzzlehand::baba {

// The ways of looking at a state. Each is blind to something that another sees.
enum View : std::size_t {
  kWriting,   // It is nearer to some sentence than its situation has often been.
  kPhrasing,  // A unit is in a new place, for this situation, these links and this reach.
  kRoaming,   // A unit is in a new place, whatever the situation.
  kViewCount,
};

// Costs are in quarters of a doubling, and weights in quarters.
struct Taste {
  std::vector<View> turns;  // The views to take the next state from, in rotation.
  int rarity;               // The weight of the situation's rank.
  int nearness;             // The weight of the pushes that a sentence still needs.
  int side_issue;           // The cost of a sentence that makes neither WIN nor YOU.
  int no_sentence;          // The cost of bringing no sentence nearer.
  int cornering;            // The cost of each cornered word.
};

// For one thread and one level.
class Novelty {
 public:
  using Scores = std::array<int, kViewCount>;

  Novelty(const Level& level, const Taste& taste)
      : taste_(taste), features_(level), drafts_(level) {}

  // Also counts the state as seen. `walks` is the child's survey, or null if it has none.
  Scores score(const State& parent, const State& child, const Walks* walks);
  std::uint64_t bytes() const { return counts_.bytes() + ranks_.bytes(); }

 private:
  std::uint32_t count_rarest(std::uint64_t setting, const std::vector<std::uint64_t>& features);
  int writing_cost(const State& parent, const State& child);
  int phrasing_cost();

  const Taste taste_;
  Features features_;
  Drafts drafts_;
  Tally counts_;
  Tally ranks_;  // For each situation and phrasing, the count of its rarest part when it was new.
};

}  // namespace puzzlehand::baba
