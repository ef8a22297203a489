// A state told as hashed features, at three scales: its situation, its phrasing and its last move.
#pragma once

#include "baba/search/walks.hpp"

namespace puzzlehand::baba {

inline std::uint64_t combine(std::uint64_t one, std::uint64_t other) {
  return mix(one * 0x9E3779B97F4A7C15ULL + other + 1);
}

// For one thread and one level.
class Features {
 public:
  explicit Features(const Level& level) : level_(level) {}

  // `walks` is the child's survey, or null if it has none.
  void read(const State& parent, const State& child, const Walks* walks);
  // The parts that the situation of the state just read is made of: each rule, what each noun is,
  // and how many units of each kind have come or gone. Slower than `read`.
  const std::vector<std::uint64_t>& facts(const State& state);

  std::uint64_t situation = 0;          // The rules, and the number of units of each kind.
  std::vector<std::uint64_t> links;     // A moved word, and one beside it that could go on from it.
  std::vector<std::uint64_t> zones;     // The parts of the board that the player can walk to.
  std::vector<std::uint64_t> arrivals;  // A kind of unit, and the cell that it has just come to.
  int cornered = 0;                     // Moved words that are stuck in a corner, to no purpose.

 private:
  void read_word(const State& state, const Unit& tile);
  void read_region(const CellSet& region);

  const Level& level_;
  std::vector<std::uint64_t> facts_;
  std::vector<int> surplus_;  // For each kind.
};

}  // namespace puzzlehand::baba
