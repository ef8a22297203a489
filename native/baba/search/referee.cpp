#include "baba/search/referee.hpp"

#include <algorithm>

namespace puzzlehand::baba {
namespace {

constexpr std::size_t kMaxCachedRuleSets = 10'000;

void normalize(std::vector<std::uint32_t>& numbers) {
  std::sort(numbers.begin(), numbers.end());
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
}

bool passes(const State& state) {
  const bool ends = state.outcome == Outcome::kEnd || state.outcome == Outcome::kDone;
  return state.outcome == Outcome::kWin || (ends && !state.level->campaign);
}

bool has_player(const State& state, std::optional<Cell> cell) {
  bool found = false;
  each_player(state, [&](Slot slot) { found |= !cell || state.board[slot].cell == *cell; });
  Facts(state).each_empty(kPlayers, [&](Actor empty) { found |= !cell || empty.cell == *cell; });
  return found;
}

}  // namespace

bool holds_kind(const Board& board, Cell cell, Kind kind) {
  for (const Slot slot : board.at(cell)) {
    if (board[slot].kind == kind) return true;
  }
  return false;
}

Referee::Referee(const Problem& problem) : problem_(problem) {
  const Goal& goal = problem.goal;
  if (goal.wording == Goal::Wording::kMade || goal.wording == Goal::Wording::kBroken) {
    for (const WrittenRule& rule : rules_of(problem.start.level->vocabulary, goal.words)) {
      wanted_.push_back(number_of(rule));
    }
  }
  permitted_ = wanted_;
  // A cancelled rule that comes back into force is not a new one.
  for (const auto& each : problem.start.rules->written())
    permitted_.push_back(number_of(each.rule));
  normalize(wanted_);
  normalize(permitted_);
}

Verdict Referee::judge(const State& state) {
  if (!is_in_scope(state)) return Verdict::kOutOfPlay;
  if (is_reached(state)) return Verdict::kReached;
  if (state.outcome != Outcome::kNone) return Verdict::kOutOfPlay;
  if (!problem_.scope.no_other_rules) return Verdict::kOpen;
  const RuleNumbers& now = active(*state.rules);
  const bool permitted =
      std::includes(permitted_.begin(), permitted_.end(), now.begin(), now.end());
  return permitted ? Verdict::kOpen : Verdict::kOutOfPlay;
}

bool Referee::is_worded(const State& state) {
  const Goal& goal = problem_.goal;
  if (goal.wording == Goal::Wording::kNone) return true;
  if (goal.wording == Goal::Wording::kLinedUp) return is_lined_up(state);
  const RuleNumbers& now = active(*state.rules);
  if (goal.wording == Goal::Wording::kBroken) {
    return std::find_first_of(now.begin(), now.end(), wanted_.begin(), wanted_.end()) == now.end();
  }
  return std::includes(now.begin(), now.end(), wanted_.begin(), wanted_.end()) &&
         (!goal.pinned || is_lined_up(state));
}

bool Referee::differ(const RuleSet& one, const RuleSet& other) {
  if (one.identity() == other.identity()) return false;
  const RuleNumbers first = active(one);
  return first != active(other);
}

std::uint32_t Referee::number_of(const WrittenRule& rule) {
  std::vector<Name> words{rule.verb};
  const auto add = [&](Term term) {
    if (term.negated) words.push_back(kNot);
    words.push_back(term.name);
  };
  add(rule.subject);
  add(rule.object);
  for (const WrittenCondition& condition : rule.conditions) {
    add(condition.test);
    std::for_each(condition.arguments.begin(), condition.arguments.end(), add);
  }
  return numbers_.emplace(words, static_cast<std::uint32_t>(numbers_.size())).first->second;
}

const Referee::RuleNumbers& Referee::active(const RuleSet& rules) {
  if (active_.size() > kMaxCachedRuleSets) active_.clear();
  const auto [entry, is_new] = active_.try_emplace(rules.identity());
  if (is_new) {
    for (const RuleSet::Written& each : rules.written()) {
      if (each.in_force) entry->second.push_back(number_of(each.rule));
    }
    normalize(entry->second);
  }
  return entry->second;
}

bool Referee::is_in_scope(const State& state) const {
  for (const Slot slot : problem_.scope.fixed) {
    const Unit& unit = problem_.start.board[slot];
    if (!holds_kind(state.board, unit.cell, unit.kind)) return false;
  }
  return !problem_.scope.keep_control || passes(state) || has_player(state, std::nullopt);
}

bool Referee::is_reached(const State& state) {
  const Goal& goal = problem_.goal;
  // A level that has ended badly or been wiped has lost its rules, but nothing was achieved.
  if (!passes(state) && (goal.pass || state.outcome != Outcome::kNone)) return false;
  if (!passes(state) && state.destruction != Destruction::kNone) return false;
  return (!goal.cell || has_player(state, goal.cell)) && is_worded(state);
}

bool Referee::is_lined_up(const State& state) const {
  const Goal& goal = problem_.goal;
  return std::any_of(goal.lines.begin(), goal.lines.end(), [&](Line line) {
    Cell cell = line.first;
    for (const Name word : goal.words) {
      if (!holds_kind(state.board, cell, tile_kind(word))) return false;
      cell = state.level->grid.next(cell, line.way);
    }
    return true;
  });
}

}  // namespace puzzlehand::baba
