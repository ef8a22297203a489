// A step of the lone walker that only moves a row of units along, played without the engine.
#pragma once

#include "baba/search/walks.hpp"
#include "baba/search/words.hpp"

namespace puzzlehand::baba {

// Which units have a facing that some rule could read. The others keep the one they started with.
struct Facings {
  explicit Facings(const Words& words);
  bool matter_for(const Unit& unit) const { return is_tile(unit.kind) ? of_tiles : of_objects; }

  bool of_objects, of_tiles;
};

class Push {
 public:
  enum class Kind {
    kBlocked,  // Nothing would happen.
    kPlain,    // Units move, and nothing else happens unless the text changes.
    kUnknown,
  };

  Push(const Grid& grid, const Words& words) : grid_(grid), words_(words), facings_(words) {}

  // `action` walks to floor and takes one step, on a board that is at rest.
  Kind foresee(const Board& board, const Terrain& terrain, Slot walker, Action action);
  // Plays the plain push just foreseen. Returns false, having done nothing, if it might change the
  // text. Otherwise the board is at rest again.
  bool make(Board& board);
  // Undoes `make`, wherever the walker has been put since.
  void take_back(Board& board);
  // The units that it moves besides the walker.
  std::size_t length() const { return row_.size(); }

 private:
  struct Moved {
    Slot slot;
    Direction facing;
    Cell cell;
  };

  bool may_be_read(const Board& board) const;

  const Grid& grid_;
  const Words& words_;
  const Facings facings_;
  Action action_;
  Moved walker_{};  // As it was before, like the row.
  std::vector<Moved> row_;
};

// Moves a unit as a turn would leave it: in unit order within its cell.
inline void put(Board& board, Slot slot, Cell cell) {
  const bool joins_others = !board.is_vacant(cell);
  board.move(slot, cell);
  if (joins_others) board.sort(cell);
}

// The facing that a unit is given where its own does not matter.
inline Direction usual_facing(const Level& level, Slot slot) {
  const Board& first = level.start().board;
  return slot < first.first_slots() ? first[slot].facing : Direction{kRight};
}

}  // namespace puzzlehand::baba
