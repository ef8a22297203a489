// What each condition word means.
#include <algorithm>

#include "baba/rules/facts.hpp"

namespace puzzlehand::baba {
namespace {

// As an argument, NOT Y is any object that is not a Y.
bool matches(const Unit& unit, Term what) {
  return what.negated ? !is_tile(unit.kind) && unit.noun() != what.name : unit.noun() == what.name;
}

bool is_direction_word(Name name) { return name >= kFaceRight && name <= kFaceDown; }

}  // namespace

// Leaves the condition's own NOT to the caller.
bool Facts::meets(const Condition& condition, Actor who) {
  const Name test = condition.test.name;
  if (condition.impossible) return false;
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
        return does(who, kIs, need.what.name) != need.what.negated;
      });
    default:
      return test >= kOn && test <= kAbove && finds_all(condition, who);
  }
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
  for (const Rule* rule : rules_->giving(power)) {
    const Name noun = rule->subject.name;
    const auto powers = [&](Slot slot) { return holds(*rule, unit(slot)); };
    const auto powers_cell = [&](Cell cell) {
      return spend(1) && board_.is_vacant(cell) && holds(*rule, empty_at(cell));
    };
    if (!spend(1)) return false;
    if (board_.any(Board::row(noun), powers) || (noun == kLevel && holds(*rule, kTheLevel)) ||
        (noun == kEmpty && std::any_of(grid.inside().begin(), grid.inside().end(), powers_cell))) {
      return true;
    }
  }
  return false;
}

// WITHOUT wants every argument missing, and NOT WITHOUT wants none missing.
bool Facts::is_without(const Condition& condition, Actor who) {
  const auto missing = [&](const Need& need) {
    const int wanted = need.count - (need.what == Term{kLevel});
    return count_anywhere(who, need.what, wanted) < wanted;
  };
  const auto& needs = condition.needs;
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
    // The level itself is always at hand.
    const int wanted = need.count - (need.what == Term{kLevel});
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
  if (test == kNear || test == kNextTo) {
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
    const bool looks_inside = test != kFacing && test != kSeeing;
    return count_on_map(test, what) + (looks_inside ? count_anywhere(who, what, enough) : 0);
  }
  int total = 0;
  any_cell_around(test, who, [&](Cell cell) {
    ++work_;
    if (what == Term{kEmpty}) {
      total += cell != who.cell && board_.is_empty(cell);
      return total >= enough;
    }
    for (const Slot slot : board_.at(cell)) {
      ++work_;
      total +=
          slot != who.slot && matches(board_[slot], what) && !(test == kSeeing && has(slot, kHide));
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
  if (board_.is_vacant(cell)) return among(empty_at(cell), kSolid) != 0;
  for (const Slot slot : board_.at(cell)) {
    if (among(unit(slot), kSolid) != 0) return true;
  }
  return false;
}

}  // namespace puzzlehand::baba
