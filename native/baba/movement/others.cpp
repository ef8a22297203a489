// The passes after the player's: MOVE, the nudges, FEAR and SHIFT.
#include <array>

#include "baba/movement/pass.hpp"
#include "baba/turn/phases.hpp"

namespace puzzlehand::baba {
namespace {

void move_walkers(Turn& turn) {
  Pass pass(turn);
  bool has_cells = false;  // As in Turn::actors, and so across all three words.
  for (const Name walk : {kMove, kAuto, kChill}) {
    const bool takes_cells = !has_cells;
    for (const Actor who : turn.actors(walk)) {
      if (who.is_empty() && !takes_cells) continue;
      has_cells |= who.is_empty();
      if (turn.among(who, effects(kSleep, kStill)) != 0) continue;
      const Direction way =
          walk == kChill ? static_cast<Direction>(turn.dice.roll(4)) : turn.facing(who);
      if (who.is_unit()) turn.board.face(who.slot, way);
      if (way != kNoDirection && turn.is_stuck(who, way)) continue;
      pass.add(who, walk == kAuto ? Gait::kAhead : Gait::kBouncing, way);
    }
  }
  pass.run();
}

void nudge(Turn& turn, Direction way) {
  Pass pass(turn);
  for (const Actor who : turn.actors(kNudgeRight + way)) {
    if (!turn.has(who, kSleep) && !turn.is_stuck(who, way)) pass.add(who, Gait::kSideways, way);
  }
  pass.run();
}

// For each side, how many of its FEAR rules name something there.
std::array<int, 4> frights(Turn& turn, Actor who) {
  std::array<int, 4> counts{};
  for (const Rule* rule : turn.rules().about(who.noun)) {
    if (rule->verb != kFear || !turn.spend(4) || !turn.holds(*rule, who)) continue;
    for (Direction way = 0; way < 4; ++way) {
      const Cell cell = turn.grid.next(who.cell, way);
      bool found = rule->object.name == kEmpty && turn.board.is_vacant(cell);
      for (const Slot slot : turn.board.at(cell)) {
        found |= turn.is_target(slot, rule->object.name);
      }
      counts[way] += found;
    }
  }
  return counts;
}

// With one worst side, away from the first frightening side of left, ahead, right and back, worst
// or not. With several, the first open way of ahead, right, left and back.
Direction escape(Turn& turn, Traffic& traffic, Actor who, const std::array<int, 4>& counts) {
  const int worst = *std::max_element(counts.begin(), counts.end());
  const bool is_tied = std::count(counts.begin(), counts.end(), worst) > 1;
  const bool is_one_side = std::count(counts.begin(), counts.end(), 0) == 3;
  const Direction facing = is_one_side ? Direction{kRight} : turn.facing_from(who);
  if (!is_tied) {
    Direction side = rotated(facing, 1);
    while (counts[side] == 0) side = rotated(side, -1);
    return opposite(side);
  }
  for (const int quarter_turns : {0, -1, 1, 2}) {
    const Direction way = rotated(facing, quarter_turns);
    if (worst == 1 && counts[way] == 1) continue;  // The game avoids no side that counts more.
    const Sight sight = traffic.look_ahead(who, way);
    if (!sight.hard && traffic.can_push_all(sight, way)) return way;
  }
  return kNoDirection;
}

void flee(Turn& turn) {
  Pass pass(turn);
  for (const Actor who : turn.actors(kFear)) {
    if (pass.lists(who) || turn.has(who, kSleep)) continue;
    const std::array<int, 4> counts = frights(turn, who);
    const int steps = *std::max_element(counts.begin(), counts.end());
    const Direction way =
        steps == 0 ? Direction{kNoDirection} : escape(turn, pass.traffic, who, counts);
    if (way == kNoDirection) continue;
    if (who.is_unit()) turn.board.face(who.slot, way);
    if (!turn.is_stuck(who, way)) pass.add(who, Gait::kAhead, way, steps);
  }
  pass.run();
}

void shift(Turn& turn) {
  Board& board = turn.board;
  Pass pass(turn, true);
  turn.each_holder(kShift, turn.crowded(), [&](Slot belt) {
    const Direction way = board[belt].facing;
    for (const Slot rider : board.at(board[belt].cell)) {
      if (turn.touches(belt, rider) && !turn.is_stuck(turn.unit(rider), way)) {
        pass.add(turn.unit(rider), Gait::kShifted, way);
      }
    }
  });
  if (turn.has(kTheLevel, kShift)) {
    const Direction way = turn.state.level_facing;
    board.each(Board::kPresent, [&](Slot slot) {
      const Actor who = turn.unit(slot);
      if (!turn.level_with(who, kTheLevel)) return;
      board.face(slot, way);
      if (!turn.is_stuck(who, way)) pass.add_again(who, Gait::kShifted, way);
    });
  }
  pass.run();
}

// A level that moves only slides on the screen, but undo takes that back too.
void slide_level(Turn& turn) {
  const bool dragged = turn.level_dragged != kNoDirection;
  if (dragged) turn.state.level_facing = turn.level_dragged;
  turn.board.changed |=
      dragged || turn.among(kTheLevel, effects(kMove) | four_ways(kNudgeRight)) != 0;
}

}  // namespace

void move_others(Turn& turn) {
  const RuleSet& rules = turn.rules();
  if (rules.gives(effects(kMove, kAuto, kChill))) move_walkers(turn);
  for (Direction way = 0; way < 4 && rules.gives(four_ways(kNudgeRight)); ++way) nudge(turn, way);
  if (rules.gives(effects(kFear))) flee(turn);
  if (rules.gives(effects(kShift))) shift(turn);
  slide_level(turn);
}

}  // namespace puzzlehand::baba
