#include "baba/rules/facts.hpp"

#include <algorithm>
#include <climits>
#include <cstdlib>

namespace puzzlehand::baba {

int Facts::count(Actor who, Name effect) {
  if (!rules_->may(who.noun, effects(effect))) return 0;
  int total = 0;
  for (const Rule* rule : rules_->about(who.noun)) {
    total += rule->effect() == effect && holds(*rule, who);
  }
  return total;
}

bool Facts::does(Actor who, Name verb, Name object) {
  const Rules& about = rules_->about(who.noun);
  return spend(about.size()) && std::any_of(about.begin(), about.end(), [&](const Rule* rule) {
           return rule->verb == verb && rule->object == Term{object} && holds(*rule, who);
         });
}

Direction Facts::facing(Actor who) {
  if (who.is_unit()) return board_[who.slot].facing;
  if (who.is_level()) return state_.level_facing;
  Direction way =
      rules_->may(kEmpty, effects(kFollow)) ? way_to_leader(who) : Direction{kNoDirection};
  if (way != kNoDirection || !rules_->may(kEmpty, four_ways(kFaceRight))) return way;
  for (const Rule* rule : rules_->about(kEmpty)) {
    const Name effect = rule->effect();
    if (effect >= kFaceRight && effect <= kFaceDown && holds(*rule, who)) {
      way = static_cast<Direction>(effect - kFaceRight);
    }
  }
  return way;
}

// EMPTY FOLLOW X. Of equally near ones the last counts.
Direction Facts::way_to_leader(Actor cell) {
  Direction way = kNoDirection;
  int nearest = INT_MAX;
  for (const Rule* rule : rules_->about(kEmpty)) {
    if (rule->verb != kFollow || !holds(*rule, cell)) continue;
    board_.any(Board::row(rule->object.name), [&](Slot slot) {
      const int dx = grid.x(board_[slot].cell) - grid.x(cell.cell);
      const int dy = grid.y(board_[slot].cell) - grid.y(cell.cell);
      const int distance = std::abs(dx) + std::abs(dy);
      if (distance > 0 && distance <= nearest && is_target(slot, rule->object.name)) {
        nearest = distance;
        way = way_towards(dx, dy);
      }
      return !spend(1);
    });
  }
  return way;
}

Effects Facts::test_effects(Actor who, Effects wanted) {
  const Rules& about = rules_->about(who.noun);
  if (!spend(about.size())) return 0;
  Effects found = 0;
  for (const Rule* rule : about) {
    if (rule->effect() >= kEffectCount) continue;
    const Effects effect = effects(rule->effect());
    if ((wanted & ~found & effect) != 0 && holds(*rule, who)) found |= effect;
  }
  return found;
}

bool Facts::passes(const Rule& rule, Actor who) {
  const auto end = testing_.begin() + depth_;
  if (!spend(1) || std::find(testing_.begin(), end, &rule) != end) return false;
  if (depth_ == kMaxDepth) {
    overrun_ = Destruction::kInfiniteLoop;
    return false;
  }
  testing_[depth_++] = &rule;
  const std::size_t felt_before = felt_.size();
  const bool passed = (rule.effect() == kBroken || !is_broken(who)) &&
                      meets_all(rule.conditions, who) &&
                      std::none_of(rule.exceptions.begin(), rule.exceptions.end(),
                                   [&](const Conditions& each) { return meets_all(each, who); });
  felt_.resize(felt_before);
  --depth_;
  return passed;
}

bool Facts::is_broken(Actor who) {
  return who.is_unit() ? board_[who.slot].is(kOutOfOrder) : has(who, kBroken);
}

bool Facts::meets_all(const Conditions& conditions, Actor who) {
  for (const Condition& condition : conditions) {
    if (!spend(1) || meets(condition, who) == condition.test.negated) return false;
  }
  return true;
}

}  // namespace puzzlehand::baba
