// A state told as hashed features, at four scales: its stage, its situation, its phrasing and its
// last move.
#pragma once

#include "baba/search/rooms.hpp"

namespace puzzlehand::baba {

inline std::uint64_t combine(std::uint64_t one, std::uint64_t other) {
  return mix(one * 0x9E3779B97F4A7C15ULL + other + 1);
}

// For one thread.
class Features {
 public:
  using List = std::vector<std::uint64_t>;

  explicit Features(Space& space);

  // `walker` is a calm child's, with `region` surveyed. Otherwise it is kNoSlot.
  void read(const State& parent, const State& child, Slot walker, Region& region);
  // The parts that the situation of the state just read is made of: each rule, what each noun is,
  // and how many units of each kind have come or gone. Slower than `read`.
  const List& facts(const State& state);

  // The situation together with the rooms that a player can walk in.
  std::uint64_t context() const { return combine(access, situation); }

  List stage;                   // The rooms that a player can walk in, and that units have come to.
  std::uint64_t situation = 0;  // The rules that are about something, and the units of each kind.
  List links;                   // A moved word, and one beside it that could go on from it.
  List zones;                   // The parts of the board that a player can walk to.
  List places;               // A kind of unit that has just been moved, and the part that it is in.
  List arrivals;             // A kind of unit, and the cell that it has just come to.
  int moved = 0;             // Units that are not where they began.
  int cornered = 0;          // Moved words that are stuck in a corner, to no purpose.
  int freedom = 0;           // For each word, along how many axes it can be pushed now.
  std::uint64_t access = 0;  // Just the rooms that a player can walk in.
  int lost = 0;              // Words that are gone.
  Slot player = kNoSlot;     // The one whose reach was read.

 private:
  void read_unit(const State& parent, const State& child, Slot slot);
  void read_word(const State& state, const Unit& tile);
  void read_region(const CellSet& region);
  void read_freedom(const State& state, const Region& region);
  void note_access(unsigned room);

  const Level& level_;
  Terrains& terrains_;
  const Rooms rooms_;
  std::vector<std::uint16_t> place_of_;  // For each cell.
  List facts_;
  std::vector<int> surplus_;  // For each kind.
};

}  // namespace puzzlehand::baba
