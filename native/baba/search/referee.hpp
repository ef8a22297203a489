// Judges states against a problem's goal and scope.
#pragma once

#include <map>
#include <unordered_map>

#include "baba/search/problem.hpp"

namespace puzzlehand::baba {

enum class Verdict { kOpen, kReached, kOutOfPlay };

// Calls `visit(slot)` for each unit that the keys steer, once for each rule that says so.
template <typename Visitor>
void each_player(const State& state, Visitor&& visit) {
  Facts facts(state);
  for (const Name player : {kYou, kYou2, k3d}) facts.each_holder(player, Board::kPresent, visit);
}

bool holds_kind(const Board& board, Cell cell, Kind kind);

// For one thread. The problem must outlive it.
class Referee {
 public:
  explicit Referee(const Problem& problem);

  Verdict judge(const State& state);
  // Whether the goal's words are as it wants them.
  bool is_worded(const State& state);
  // Stacked duplicates and cancelled rules make no difference.
  bool differ(const RuleSet& one, const RuleSet& other);

 private:
  using RuleNumbers = std::vector<std::uint32_t>;  // Rising, without repeats.

  std::uint32_t number_of(const WrittenRule& rule);
  // Valid until the next call.
  const RuleNumbers& active(const RuleSet& rules);
  bool is_in_scope(const State& state) const;
  bool is_reached(const State& state);
  bool is_lined_up(const State& state) const;

  const Problem& problem_;
  std::map<std::vector<Name>, std::uint32_t> numbers_;
  std::unordered_map<std::uint64_t, RuleNumbers> active_;
  RuleNumbers wanted_, permitted_;
};

}  // namespace puzzlehand::baba
