// What each condition word means.
#include <algorithm>
#include <iterator>

#include "baba/rules/facts.hpp"

namespace puzzlehand::baba {
namespace {

// As an argument, NOT Y is any object that is not a Y.
bool matches(const Unit& unit, Term what) {
  return what.negated ? !is_tile(unit.kind) && unit.noun() != what.name : unit.noun() == what.name;
}

bool is_direction_word(Name name) { return name >= kFaceRight && name <= kFaceDown; }

// Whether a condition on the level counts what is in it, besides what is around it on the map.
bool level_looks_inside(Name test, Term what) {
  if (test == kFacing || test == kFacedBy || test == kSeeing) return false;
  if (what == Term{kLevel}) return test == kOn;
  return !(what == Term{kEmpty} && (test == kAbove || test == kBesideLeft));
}

std::vector<Name> nouns_besides(const std::vector<Name>& nouns, const std::vector<Name>& excluded) {
  std::vector<Name> others;
  std::copy_if(nouns.begin(), nouns.end(), std::back_inserter(others),
               [&](Name noun) { return std::count(excluded.begin(), excluded.end(), noun) == 0; });
  return others;
}

}  // namespace

// Leaves the condition's own NOT to the caller.
bool Facts::meets(const Condition& condition, Actor who) {
  const Name test = condition.test.name;
  if (condition.names_group) return meets(with_members(condition), who);
  switch (test) {
    case kLonely:
      for (const Slot slot : board_.at(who.cell)) {
        if (slot != who.slot) return false;
      }
      return !who.is_level();
    case kIdle:
      return state_.waited;
    case kOften:
    case kSeldom:
      return is_lucky(test, who);
    case kPowered:
    case kPowered2:
    case kPowered3:
      return is_powered(static_cast<Name>(kPower + (test - kPowered)));
    case kWithout:
      return is_without(condition, who);
    case kFeeling:
      return std::all_of(condition.needs.begin(), condition.needs.end(), [&](const Need& need) {
        int felt = 0;
        while (felt < need.count && feels(need.what, who)) ++felt;
        return felt == need.count;
      });
    default:
      return test >= kOn && test <= kAbove && finds_all(condition, who);
  }
}

// A noun is a member while one of its units meets the conditions of its membership.
bool Facts::is_member_now(const Rule& membership) {
  if (membership.conditions.empty() && membership.exceptions.empty()) return true;
  return board_.any(Board::row(membership.subject.name),
                    [&](Slot slot) { return holds(membership, unit(slot)); });
}

// The condition with each group replaced by its nouns. One with no members keeps its own name,
// which no unit has.
Condition Facts::with_members(const Condition& condition) {
  Condition plain{condition.test, {}};
  for (const Need& need : condition.needs) {
    std::vector<Name> nouns;
    if (is_group(need.what.name) && spend(kWorkPerUnit + rules_->memberships().size())) {
      for (const Rule* rule : rules_->memberships()) {
        if (rule->object.name == need.what.name && is_member_now(*rule)) {
          nouns.push_back(rule->subject.name);
        }
      }
      if (need.what.negated) nouns = nouns_besides(rules_->ordinary_nouns(), nouns);
    }
    for (const Name noun : nouns) plain.add_need({noun}, need.count);
    if (nouns.empty())
      plain.add_need(is_group(need.what.name) ? Term{kGroup} : need.what, need.count);
    spend(nouns.size() * plain.needs.size());
  }
  return plain;
}

// Each argument uses up the rules that it tries. NOT P asks for some property other than P.
bool Facts::feels(Term property, Actor who) {
  for (const Rule* rule : rules_->about(who.noun)) {
    const Name given = rule->object.name;
    const bool is_property = level.vocabulary[given].type == WordType::kProperty;
    const bool fits =
        property.negated ? is_property && given != property.name : given == property.name;
    if (!spend(1 + felt_.size()) || rule->verb != kIs || !fits) continue;
    if (std::count(felt_.begin(), felt_.end(), rule) != 0) continue;
    felt_.push_back(rule);
    if (holds(*rule, who)) return true;
  }
  return false;
}

bool Facts::is_lucky(Name test, Actor who) {
  const Cell cell = who.is_unit() ? 0 : who.cell;
  const auto [roll, is_new] =
      luck_.try_emplace({testing_[depth_ - 1]->source, test, who.slot, cell});
  if (is_new) {
    spend(kWorkPerUnit);
    roll->second = test == kOften ? dice.roll(4) != 0 : dice.roll(6) == 0;
  }
  return roll->second;
}

bool Facts::is_powered(Name power) {
  std::optional<bool>& answer = powered_[power - kPower];
  if (!answer) answer = finds_power(power);
  return *answer;
}

bool Facts::finds_power(Name power) {
  for (const Rule* rule : rules_->giving(power)) {
    const Name noun = rule->subject.name;
    const auto powers = [&](Slot slot) { return holds(*rule, unit(slot)); };
    const auto powers_cell = [&](Cell cell) {
      return spend(1) && board_.is_vacant(cell) && holds(*rule, empty_at(cell));
    };
    const auto same_sentence = [&](const Rule* other) { return other->source == rule->source; };
    if (!spend(1)) return false;
    if (std::any_of(testing_.begin(), testing_.begin() + depth_, same_sentence)) continue;
    if (board_.any(Board::row(noun), powers) || (noun == kLevel && holds(*rule, kTheLevel)) ||
        (noun == kEmpty && std::any_of(grid.inside().begin(), grid.inside().end(), powers_cell))) {
      return true;
    }
  }
  return false;
}

// WITHOUT wants every argument missing, and NOT WITHOUT wants none missing. The level itself is
// never missing, and settles the matter.
bool Facts::is_without(const Condition& condition, Actor who) {
  const auto missing = [&](const Need& need) {
    const int wanted = need.count - (need.what == Term{kLevel});
    return count_anywhere(who, need.what, wanted) < wanted;
  };
  const auto is_the_level = [](const Need& need) {
    return need.what == Term{kLevel} && need.count == 1;
  };
  const auto& needs = condition.needs;
  if (std::any_of(needs.begin(), needs.end(), is_the_level)) return false;
  return condition.test.negated ? std::any_of(needs.begin(), needs.end(), missing)
                                : std::all_of(needs.begin(), needs.end(), missing);
}

bool Facts::finds_all(const Condition& condition, Actor who) {
  const Name test = condition.test.name;
  bool wants_others = false;
  for (const Need& need : condition.needs) {
    if (is_direction_word(need.what.name)) {
      const bool faces = !who.is_level() && facing(who) == need.what.name - kFaceRight;
      if (faces == need.what.negated) return false;
      continue;
    }
    // The level itself is always at hand, except to itself.
    const int wanted = need.count - (need.what == Term{kLevel} && !who.is_level());
    if (wanted > 0 && count_around(test, who, need.what, wanted) < wanted) return false;
    wants_others |= need.what.negated;
  }
  return !wants_others || condition.needs.size() == 1 || finds_others(condition, who);
}

// Whether enough objects are left for the NOT arguments once the plain ones have taken theirs.
bool Facts::finds_others(const Condition& condition, Actor who) {
  const auto enough_besides = [&](Name excluded) {
    int wanted = 0;
    for (const Need& need : condition.needs) {
      const Name name = need.what.name;
      if (is_direction_word(name)) continue;
      const bool counts = need.what.negated
                              ? excluded == kNoName || name == excluded
                              : name != excluded && level.vocabulary.is_ordinary_noun(name);
      if (counts) wanted += need.count;
    }
    return count_around(condition.test.name, who, {excluded, true}, wanted) >= wanted;
  };
  return enough_besides(kNoName) &&
         std::all_of(condition.needs.begin(), condition.needs.end(), [&](const Need& need) {
           return !need.what.negated || enough_besides(need.what.name);
         });
}

// Offers the cells that a condition looks at, until `found` returns true.
template <typename Predicate>
bool Facts::any_cell_around(Name test, Actor who, Predicate&& found) {
  if (test == kOn) return found(who.cell);
  if (test == kNear || test == kNextTo || test == kFacedBy) {
    for (Direction way = 0; way < 4; ++way) {
      const Cell side = grid.next(who.cell, way);
      if (found(side) || (test == kNear && found(grid.next(side, rotated(way, 1))))) return true;
    }
    return test == kNear && found(who.cell);
  }
  // ABOVE looks down, BESIDELEFT looks right, and so on.
  const bool ahead = test == kFacing || test == kSeeing;
  const Direction way = ahead ? facing(who) : static_cast<Direction>(test - kBesideLeft);
  if (way == kNoDirection) return false;
  if (test == kFacing) return found(grid.next(who.cell, way));
  for (Cell cell = grid.next(who.cell, way); !grid.is_edge(cell); cell = grid.next(cell, way)) {
    if (found(cell)) return true;
    if (test == kSeeing && blocks_sight(cell)) break;
  }
  return false;
}

int Facts::count_around(Name test, Actor who, Term what, int enough) {
  if (who.is_level()) {
    return count_on_map(test, what) +
           (level_looks_inside(test, what) ? count_anywhere(who, what, enough) : 0);
  }
  const auto counts = [&](Actor other) {
    if (test == kSeeing) return !(other.is_unit() && has(other, kHide));
    if (test != kFacedBy) return true;
    const Direction way = facing(other);
    return way != kNoDirection && grid.next(other.cell, way) == who.cell;
  };
  int total = 0;
  any_cell_around(test, who, [&](Cell cell) {
    ++work_;
    if (what == Term{kEmpty}) {
      total += cell != who.cell && board_.is_empty(cell) && counts(empty_at(cell));
      return total >= enough;
    }
    for (const Slot slot : board_.at(cell)) {
      ++work_;
      total += slot != who.slot && matches(board_[slot], what) && counts(unit(slot));
    }
    return total >= enough;
  });
  return total;
}

int Facts::count_anywhere(Actor who, Term what, int enough) {
  int total = 0;
  if (what == Term{kEmpty}) {
    for (const Cell cell : grid.inside()) {
      total += cell != who.cell && board_.is_vacant(cell);
      if (total >= enough || !spend(1)) break;
    }
  } else if (what.negated || level.vocabulary.is_noun(what.name)) {
    board_.any(what.negated ? Board::kPresent : Board::row(what.name), [&](Slot slot) {
      total += slot != who.slot && matches(board_[slot], what);
      return total >= enough || !spend(1);
    });
  }
  return total;
}

// Around the level's icon. There NOT Y is any other name, text and an empty cell included.
int Facts::count_on_map(Name test, Term what) const {
  const Surroundings& around = level.surroundings();
  const auto looks_at = [&](std::size_t cell) {
    if (test == kNear) return true;
    if (test == kOn) return cell == Surroundings::kOwnCell;
    if (test == kNextTo) return cell != Surroundings::kOwnCell;
    if (test == kFacing || test == kSeeing) return cell == around.facing;
    return cell + kBesideLeft == test;
  };
  int total = 0;
  for (std::size_t cell = 0; cell < around.nouns.size(); ++cell) {
    if (!looks_at(cell)) continue;
    for (const Name noun : around.nouns[cell]) total += (noun == what.name) != what.negated;
  }
  return total;
}

bool Facts::blocks_sight(Cell cell) {
  for (const Slot slot : board_.at(cell)) {
    if (among(unit(slot), kSolid) != 0) return true;
  }
  return false;
}

}  // namespace puzzlehand::baba
