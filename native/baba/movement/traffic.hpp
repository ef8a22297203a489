// Single steps and all that they set off. Within a round nobody changes cell: steps are gathered
// during a sweep, booked when it ends, and carried out when the round ends.
#pragma once

#include "baba/turn/turn.hpp"

namespace puzzlehand::baba {

// What a unit finds in the cell that it is about to enter.
struct Sight {
  bool edge = false;
  bool hard = false;  // The edge included.
  Slot obstacle = kNoSlot;
  Span pushables;  // In the buffer `neighbours`.
  Span encounters;
};

class Traffic {
 public:
  // In the SHIFT pass, units that leave sideways are out of the way too.
  explicit Traffic(Turn& turn, bool shifting = false);

  // obstacles.cpp. A unit that is being pulled takes no notice of its `puller`.
  Sight look_ahead(Actor who, Direction way, Slot puller = kNoSlot);
  bool can_push_all(const Sight& sight, Direction way);
  Blockage explain(Actor mover, Direction way);

  // pushing.cpp
  void push_all(Actor mover, const Sight& sight, Direction way);
  // A mover's own step, with its swaps and pulls.
  void step(Actor who, Direction way, Direction facing, const Sight& sight);

  // bookings.cpp
  void end_sweep();
  void end_round();
  // Moves at once, pushing nothing. False if it has landed.
  bool fall_one_cell(Actor who, Direction way);

 private:
  enum class Resistance { kFree, kPushable, kHard };

  Resistance resistance(Actor who, Actor other, Direction way);
  bool meets_its_end(Actor who, Effects own, Actor other);
  bool is_leaving(Actor other, Direction way);
  bool can_be_pushed(Actor who, Direction way);
  Span pullables_behind(Actor who, Direction way);

  bool push(Actor who, Direction way, Slot pusher);
  void pull(Actor who, Direction way, Slot puller);
  void drag_behind(Actor who, Direction way, Slot except);
  bool shove(Actor who, Direction way, Slot puller, bool& booked);
  bool clear_way(Actor who, const Sight& sight, Direction way);
  void swap_ahead(Actor who, Direction way, bool everyone, bool unbooked_only, Slot except);

  std::uint8_t booked_ways(Slot slot);
  void book(Slot slot, Direction way, Direction facing);
  void add_step(Actor who, Direction way, Direction facing, Span encounters);
  bool survives(const Step& step, bool falling);
  Booking booking_in_border(Slot slot, Direction way, Direction facing) const;
  void begin_sweep();

  Turn& turn_;
  Board& board_;
  MovementBuffers& buffers_;
  bool shifting_;
  Stamp round_;
  Stamp sweep_ = 0;
  int depth_ = 0;
};

template <typename Item>
std::uint32_t end_of(const std::vector<Item>& buffer) {
  return static_cast<std::uint32_t>(buffer.size());
}

}  // namespace puzzlehand::baba
