// Unobstructed movers go first, pushers next, and blocked ones retry while anything changes.
#include "baba/movement/pass.hpp"

namespace puzzlehand::baba {
namespace {

constexpr int kMaxAttempts = 15000;

}  // namespace

Pass::Pass(Turn& turn, bool shifting)
    : traffic(turn, shifting),
      turn_(turn),
      buffers_(turn.workspace.movement),
      list_(buffers_.new_stamp()) {
  buffers_.movers.clear();
  buffers_.next_round.clear();
}

void Pass::add(Actor who, Gait gait, Direction way, int steps) {
  Marks& marks = buffers_.of(who);
  if (marks.listed == list_) {
    if (steps > 0 && who.is_unit()) ++buffers_.movers[marks.mover].steps;
    return;
  }
  marks.listed = list_;
  marks.mover = end_of(buffers_.movers);
  add_again(who, gait, way, std::max(steps, 1));
}

void Pass::add_again(Actor who, Gait gait, Direction way, int steps) {
  buffers_.movers.push_back({who, gait, way, kFresh, steps});
}

void Pass::run() {
  while (!buffers_.movers.empty()) {
    run_round();
    buffers_.movers.clear();
    for (Mover mover : buffers_.next_round) {
      mover.who = turn_.unit(mover.who.slot);
      if (mover.gait == Gait::kShifted) mover.way = turn_.facing(mover.who);
      buffers_.movers.push_back(mover);
    }
    buffers_.next_round.clear();
  }
}

void Pass::run_round() {
  for (Rank rank = kFresh; rank != kFinished;) rank = sweep(rank);
  traffic.end_round();
}

// Returns the lowest rank left.
Pass::Rank Pass::sweep(std::uint8_t rank) {
  for (Mover& mover : buffers_.movers) {
    if (mover.rank == rank) attempt(mover);
  }
  traffic.end_sweep();
  std::uint8_t lowest = kFinished;
  for (const Mover& mover : buffers_.movers) lowest = std::min(lowest, mover.rank);
  return static_cast<Rank>(lowest);
}

// Settles which way the mover faces for this attempt.
Direction Pass::aim(Mover& mover) {
  const Actor who = mover.who;
  Direction facing = who.is_unit() ? turn_.board[who.slot].facing : mover.way;
  if (facing == kNoDirection) facing = static_cast<Direction>(turn_.dice.roll(4));
  if (mover.gait == Gait::kShifted && mover.rank == kFresh) facing = mover.way;
  if (who.is_empty()) mover.way = facing;
  if (mover.gait == Gait::kBouncing && mover.rank == kLastTry) facing = opposite(facing);
  if (who.is_unit()) turn_.board.face(who.slot, facing);
  return facing;
}

// It is held, or has turned round into a direction in which it is locked.
bool Pass::stays_put(const Mover& mover, Direction facing) {
  const Actor who = mover.who;
  if (who.is_unit() && turn_.is_held(who.slot)) {
    if (buffers_.blockages) {
      buffers_.blockages->push_back(
          {who.slot, {}, turn_.grid.next(who.cell, facing), kNoSlot, kHold});
    }
    return true;
  }
  return mover.gait == Gait::kBouncing && turn_.is_stuck(who, facing);
}

void Pass::attempt(Mover& mover) {
  if (++buffers_.attempts >= kMaxAttempts) throw LimitReached{Destruction::kTooComplex};
  const Actor who = mover.who;
  const Direction facing = aim(mover);
  const bool may_stay = mover.gait == Gait::kBouncing || !turn_.state.notes.entries().empty();
  if (may_stay && stays_put(mover, facing)) return finish(mover);
  const Direction way = turn_.steered(who, mover.gait == Gait::kSideways ? mover.way : facing);
  const Sight sight = traffic.look_ahead(who, way);
  if (sight.edge && turn_.has(kTheLevel, kPush)) turn_.level_dragged = way;
  const bool slips_through = turn_.among(who, effects(kSwap, kStill)) == effects(kSwap);
  if (slips_through ? sight.edge : sight.hard) return hold_up(mover, way);
  if (!slips_through && !sight.pushables.empty()) {
    if (mover.rank == kFresh) {
      mover.rank = kPushing;
      return;
    }
    if (!traffic.can_push_all(sight, way)) return hold_up(mover, way);
    traffic.push_all(who, sight, way);
  }
  traffic.step(who, way, facing, sight);
  const bool was_held_up = mover.rank != kFresh;
  finish(mover);
  if (!was_held_up || !anyone_waiting_) return;
  for (Mover& other : buffers_.movers) {
    if (other.rank >= kWaiting && other.rank <= kTurned) other.rank = kFresh;
  }
  anyone_waiting_ = false;
}

void Pass::hold_up(Mover& mover, Direction way) {
  if (mover.rank < (mover.gait == Gait::kBouncing ? kTurned : kLastTry)) {
    mover.rank = std::max<std::uint8_t>(mover.rank + 1, kWaiting);
    anyone_waiting_ = true;
    return;
  }
  if (buffers_.blockages && mover.who.is_unit()) {
    buffers_.blockages->push_back(traffic.explain(mover.who, way));
  }
  if (turn_.among(mover.who, effects(kWeak, kSafe)) == effects(kWeak)) {
    turn_.destroy(mover.who);
    mover.steps = 1;
  }
  finish(mover);
}

void Pass::finish(Mover& mover) {
  if (--mover.steps > 0 && mover.who.is_unit()) {
    buffers_.next_round.push_back(mover);
    if (mover.rank != kFresh) buffers_.next_round.back().rank = kLate;
  }
  mover.rank = kFinished;
}

}  // namespace puzzlehand::baba
