// From steps to bookings to new cells, with the locks and meals on the way.
#include "baba/movement/traffic.hpp"

namespace puzzlehand::baba {

Traffic::Traffic(Turn& turn, bool shifting)
    : turn_(turn),
      board_(turn.board),
      buffers_(turn.workspace.movement),
      shifting_(shifting),
      round_(buffers_.new_stamp()) {
  buffers_.bookings.clear();
  begin_sweep();
}

void Traffic::begin_sweep() {
  sweep_ = buffers_.new_stamp();
  buffers_.steps.clear();
  buffers_.neighbours.clear();
  buffers_.encounters.clear();
}

std::uint8_t Traffic::booked_ways(Slot slot) {
  const Marks& marks = buffers_.of_unit(slot);
  return marks.round == round_ ? marks.booked_ways : 0;
}

void Traffic::book(Slot slot, Direction way, Direction facing) {
  const auto ways = static_cast<std::uint8_t>(booked_ways(slot) | 1U << way);
  Marks& marks = buffers_.of_unit(slot);
  marks.round = round_;
  marks.booked_ways = ways;
  const Cell cell = board_[slot].cell;
  buffers_.bookings.push_back(turn_.grid.is_edge(cell)
                                  ? booking_in_border(slot, way, facing)
                                  : Booking{slot, way, facing, turn_.grid.next(cell, way), {}});
}

// The grid ends at the border, but a PHANTOM can go further, and come back.
Booking Traffic::booking_in_border(Slot slot, Direction way, Direction facing) const {
  const Grid& grid = turn_.grid;
  const Overshoot past = buffers_.strays[slot];
  const int x = grid.x(board_[slot].cell) + past.x + (way == kRight) - (way == kLeft);
  const int y = grid.y(board_[slot].cell) + past.y + (way == kDown) - (way == kUp);
  const int kept_x = std::clamp(x, 0, grid.width() - 1);
  const int kept_y = std::clamp(y, 0, grid.height() - 1);
  return {slot, way, facing, grid.cell(kept_x, kept_y), {x - kept_x, y - kept_y}};
}

void Traffic::add_step(Actor who, Direction way, Direction facing, Span encounters) {
  buffers_.steps.push_back({who, way, facing, encounters});
  if (who.is_unit()) buffers_.of_unit(who.slot).booked = sweep_;
}

void Traffic::end_sweep() {
  for (const Step& step : buffers_.steps) {
    if (survives(step, false) && step.who.is_unit()) book(step.who.slot, step.way, step.facing);
  }
  begin_sweep();
}

// Plays out a step's encounters. A target that is itself stepping in this sweep gets away.
bool Traffic::survives(const Step& step, bool falling) {
  for (std::uint32_t index = step.encounters.begin; index < step.encounters.end; ++index) {
    const auto [target, type] = buffers_.encounters[index];
    if (target.is_unit() &&
        (board_[target.slot].is(kRemoved) || buffers_.of(target).booked == sweep_)) {
      continue;
    }
    if (type == Encounter::kLock) {
      if (step.who.is_unit() && board_[step.who.slot].is(kRemoved)) continue;
      if (!turn_.has(target, kSafe)) turn_.destroy(target);
      if (turn_.has(step.who, kSafe)) continue;
      turn_.destroy(step.who);
      return false;
    }
    if (type == Encounter::kMeal || (target.is_empty() ? step.who.is_unit() : falling)) {
      turn_.destroy(target);
    }
  }
  return true;
}

void Traffic::end_round() {
  for (const Booking& booking : buffers_.bookings) {
    board_.move(booking.slot, booking.cell);
    if (!buffers_.strays.empty()) buffers_.strays[booking.slot] = booking.overshoot;
    if (booking.facing != kNoDirection) board_.face(booking.slot, booking.facing);
  }
  buffers_.bookings.clear();
  round_ = buffers_.new_stamp();
}

bool Traffic::fall_one_cell(Actor who, Direction way) {
  if (turn_.grid.is_edge(who.cell)) return false;
  buffers_.neighbours.clear();
  buffers_.encounters.clear();
  const Sight sight = look_ahead(who, way);
  if (sight.hard || !sight.pushables.empty() || !turn_.spend(1)) return false;
  if (survives({who, way, kNoDirection, sight.encounters}, true)) {
    board_.move(who.slot, turn_.grid.next(who.cell, way));
  }
  return true;
}

}  // namespace puzzlehand::baba
