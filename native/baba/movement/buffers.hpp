// The working memory of movement.
#pragma once

#include <map>
#include <vector>

#include "baba/rules/facts.hpp"

namespace puzzlehand::baba {

// Marks carry the stamp of the list, round or sweep that made them, so none is ever cleared.
using Stamp = std::uint64_t;

struct Marks {
  Stamp listed = 0;
  Stamp round = 0;   // When `booked_ways` was begun.
  Stamp booked = 0;  // The sweep that last booked a step for it.
  Stamp tested = 0;  // The sweep and direction of `can_be_pushed`.
  Stamp pushed = 0;  // Likewise of `way_cleared`.
  Stamp pulled = 0;
  std::uint32_t mover = 0;       // Its place in the list of movers.
  std::uint8_t booked_ways = 0;  // One bit for each direction in which it is seen to be leaving.
  bool can_be_pushed = false;
  bool way_cleared = false;
};

enum class Gait : std::uint8_t {
  kAhead,     // Goes the way that it faces.
  kBouncing,  // Likewise, but turns round when blocked.
  kSideways,  // Goes `way` and keeps its facing.
  kShifted,   // Takes the facing `way`, then goes ahead.
};

struct Mover {
  Actor who;
  Gait gait;
  Direction way;  // Also the facing of an empty cell.
  std::uint8_t rank;
  int steps;
};

// Something that happens to a unit, or an empty cell, when a step enters its cell.
struct Encounter {
  enum Type : std::uint8_t { kLock, kMeal, kFragile };
  Actor target;
  Type type;
};

// Some consecutive items of a buffer.
struct Span {
  std::uint32_t begin = 0, end = 0;

  bool empty() const { return begin == end; }
};

struct Step {
  Actor who;
  Direction way;
  Direction facing;
  Span encounters;
};

// How far a PHANTOM has gone on past the border cell in which it is kept.
struct Overshoot {
  int x = 0, y = 0;
};

struct Booking {
  Slot slot;
  Direction way;
  Direction facing;  // kNoDirection to keep it.
  Cell cell;
  Overshoot overshoot;
};

// Why a player's unit did not step.
struct Blockage {
  Slot mover;
  std::vector<Slot> pushed;
  Cell cell;
  Slot obstacle;
  Name reason;  // kNoName for the edge.
};

struct MovementBuffers {
  std::vector<Mover> movers, next_round;
  std::vector<Actor> neighbours;
  std::vector<Encounter> encounters;
  std::vector<Step> steps;
  std::vector<Booking> bookings;
  std::vector<Blockage>* blockages = nullptr;  // Filled only when someone asks.
  std::map<Slot, Overshoot> strays;            // Those that have been in the border this turn.
  int attempts = 0;
  int shoves = 0;

  // Leaves room to add a direction.
  Stamp new_stamp() { return last_stamp_ += 4; }
  // The reference is good only until the next call.
  Marks& of_unit(Slot slot) { return grown(unit_marks_, slot); }
  Marks& of(Actor who) { return who.is_unit() ? of_unit(who.slot) : grown(cell_marks_, who.cell); }

 private:
  static Marks& grown(std::vector<Marks>& marks, std::size_t index) {
    if (index >= marks.size()) marks.resize(index + 64);
    return marks[index];
  }

  std::vector<Marks> unit_marks_, cell_marks_;
  Stamp last_stamp_ = 0;
};

}  // namespace puzzlehand::baba
