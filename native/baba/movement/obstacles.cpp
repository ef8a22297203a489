// Looking ahead: what is in a unit's way, and whether it would give.
#include "baba/movement/traffic.hpp"

namespace puzzlehand::baba {

Sight Traffic::look_ahead(Actor who, Direction way, Slot puller) {
  const Cell cell = turn_.grid.next(who.cell, way);
  Sight sight;
  if (turn_.grid.is_edge(cell)) {
    sight.edge = sight.hard = !turn_.has(who, kPhantom);
    return sight;
  }
  const bool vacant = board_.is_vacant(cell);
  if (vacant && turn_.rules().traits(kEmpty).possible == 0 &&
      !turn_.rules().may(who.noun, effects(kEat))) {
    return sight;
  }
  const Effects own = turn_.among(who, effects(kOpen, kShut, kEat, kPhantom));
  if (own & effects(kPhantom)) return sight;

  sight.pushables.begin = end_of(buffers_.neighbours);
  sight.encounters.begin = end_of(buffers_.encounters);
  const auto face = [&](Actor other) {
    if (meets_its_end(who, own, other) || (other.is_unit() && other.slot == puller)) return;
    const Resistance found = resistance(who, other, way);
    if (found == Resistance::kPushable) buffers_.neighbours.push_back(other);
    if (found != Resistance::kHard || sight.hard) return;
    sight.hard = true;
    sight.obstacle = other.slot;
  };
  if (vacant) face(empty_at(cell));
  for (const Slot slot : board_.at(cell)) face(turn_.unit(slot));
  sight.pushables.end = end_of(buffers_.neighbours);
  sight.encounters.end = end_of(buffers_.encounters);
  return sight;
}

// Notes what entering would do to `other`, and returns whether that clears the way.
bool Traffic::meets_its_end(Actor who, Effects own, Actor other) {
  if (own == 0 && !turn_.rules().may(other.noun, effects(kWeak))) return false;
  if (!turn_.level_with(who, other)) return false;
  const bool safe = turn_.has(other, kSafe);
  const bool lock = (own & effects(kOpen, kShut)) &&
                    turn_.has(other, own & effects(kOpen) ? kShut : kOpen) &&
                    !(safe && turn_.has(who, kSafe));
  const bool meal = (own & effects(kEat)) && !safe && turn_.does(who, kEat, other.noun);
  const bool fragile = !safe && turn_.has(other, kWeak);
  if (lock) buffers_.encounters.push_back({other, Encounter::kLock});
  if (meal) buffers_.encounters.push_back({other, Encounter::kMeal});
  if (fragile) buffers_.encounters.push_back({other, Encounter::kFragile});
  return lock || meal || (fragile && other.is_empty());
}

Traffic::Resistance Traffic::resistance(Actor who, Actor other, Direction way) {
  Effects own = turn_.among(other, kSolid | effects(kSwap));
  if (other.noun == kLevel && board_[other.slot].is(kHidden)) own &= ~effects(kStop);
  if ((own & kSolid) == 0 || is_leaving(other, way)) return Resistance::kFree;
  if (!turn_.is_stuck(other, way)) {
    if (own & effects(kSwap)) return Resistance::kFree;
    if (own & effects(kPush)) return Resistance::kPushable;
  }
  const bool crumbles = other.is_unit() && turn_.has(other, kWeak) && turn_.level_with(who, other);
  return crumbles ? Resistance::kFree : Resistance::kHard;
}

// Whether it is booked along the line of the step, in either direction.
bool Traffic::is_leaving(Actor other, Direction way) {
  if (buffers_.bookings.empty() || !other.is_unit()) return false;
  const unsigned along = 1U << way | 1U << opposite(way);
  return (booked_ways(other.slot) & (shifting_ ? 15U : along)) != 0;
}

bool Traffic::can_push_all(const Sight& sight, Direction way) {
  for (std::uint32_t index = sight.pushables.begin; index < sight.pushables.end; ++index) {
    if (!can_be_pushed(buffers_.neighbours[index], way)) return false;
  }
  return true;
}

// Within a sweep, the units of one name in one cell share the verdict of the first one tested.
bool Traffic::can_be_pushed(Actor who, Direction way) {
  if (const Marks& marks = buffers_.of(who); marks.tested == sweep_ + way) {
    return marks.can_be_pushed;
  }
  bool verdict = turn_.among(who, effects(kWeak, kSafe)) == effects(kWeak);
  if (!verdict) {
    const Sight sight = look_ahead(who, way);
    verdict = !sight.hard && can_push_all(sight, way);
  }
  const auto remember = [&](Actor tested) {
    Marks& marks = buffers_.of(tested);
    marks.tested = sweep_ + way;
    marks.can_be_pushed = verdict;
  };
  remember(who);
  for (const Slot slot : board_.at(who.cell)) {
    if (board_[slot].noun() == who.noun) remember(turn_.unit(slot));
  }
  return verdict;
}

Span Traffic::pullables_behind(Actor who, Direction way) {
  const Direction back = opposite(way);
  const Cell cell = turn_.grid.next(who.cell, back);
  Span found{end_of(buffers_.neighbours), 0};
  const auto consider = [&](Actor other) {
    if (turn_.has(other, kPull) && !turn_.is_stuck(other, way) && !is_leaving(other, way)) {
      buffers_.neighbours.push_back(other);
    }
  };
  if (board_.is_empty(cell)) consider(empty_at(cell));
  if (!turn_.grid.is_edge(cell)) {
    for (const Slot slot : board_.at(cell)) consider(turn_.unit(slot));
  }
  found.end = end_of(buffers_.neighbours);
  return found;
}

// Follows the chain of pushables that will not go to whatever stops it.
Blockage Traffic::explain(Actor mover, Direction way) {
  Blockage blockage{mover.slot, {}, 0, kNoSlot, kNoName};
  Sight sight = look_ahead(mover, way);
  blockage.cell = turn_.grid.next(mover.cell, way);
  while (!sight.hard && !sight.pushables.empty()) {
    std::uint32_t index = sight.pushables.begin;
    while (index + 1 < sight.pushables.end && can_be_pushed(buffers_.neighbours[index], way))
      ++index;
    const Actor jammed = buffers_.neighbours[index];
    if (jammed.is_unit()) blockage.pushed.push_back(jammed.slot);
    sight = look_ahead(jammed, way);
    blockage.cell = turn_.grid.next(jammed.cell, way);
  }
  if (sight.edge) return blockage;
  blockage.obstacle = sight.obstacle;
  const Actor other =
      sight.obstacle == kNoSlot ? empty_at(blockage.cell) : turn_.unit(sight.obstacle);
  if (turn_.among(other, effects(kPush, kSwap)) != 0) {
    blockage.reason = turn_.has(other, kStill) ? Name{kStill} : turn_.lock_against(other, way);
  } else {
    blockage.reason = turn_.has(other, kStop) ? kStop : kPull;
  }
  return blockage;
}

}  // namespace puzzlehand::baba
