// The units and where they stand, with the indexes that keep a turn's cost off the scenery.
#pragma once

#include "baba/model/grid.hpp"
#include "baba/model/map.hpp"
#include "baba/model/unit_sets.hpp"
#include "baba/model/vocabulary.hpp"

namespace puzzlehand::baba {

enum UnitFlag : std::uint8_t {
  kFloating = 1,
  kHidden = 2,
  kOutOfOrder = 4,  // BROKEN when last sampled.
  kReadable = 8,    // A word tile, or an object that is WORD.
  kRemoved = 16,
};

struct Unit {
  std::uint32_t id = 0;
  Cell cell = 0;
  Kind kind = kNoKind;
  Kind origin = kNoKind;  // What REVERT turns it into.
  Slot next = kNoSlot;    // The next unit in its cell.
  Direction facing = kRight;
  std::uint8_t flags = 0;

  bool is(UnitFlag flag) const { return (flags & flag) != 0; }
  Name noun() const { return noun_of(kind); }
};

struct Departure {
  std::uint32_t id;
  bool removed;
};

// Slots are in unit order. A removed unit keeps its slot and its last cell; the level's first units
// keep theirs for good, so that a state can be told as its differences from the start.
class Board {
 public:
  using Row = UnitSets::Row;
  enum : Row {
    kPresent,
    kCrowded,  // Shares its cell.
    kWords,    // Has the flag kReadable.
    kUntidy,   // Joined an occupied cell since the last tidy.
    kOutside,  // In the border.
    kAltered,  // Made or changed since the start.
    kNounRows,
  };
  static constexpr Row row(Name noun) { return Row{kNounRows} + noun - Row{kFirstNoun}; }

  // The units of one cell, in their order there.
  class Occupants {
   public:
    Occupants(const Board& board, Slot slot) : board_(board), slot_(slot) {}
    Occupants begin() const { return *this; }
    Slot end() const { return kNoSlot; }
    bool operator!=(Slot slot) const { return slot_ != slot; }
    Slot operator*() const { return slot_; }
    void operator++() { slot_ = board_[slot_].next; }

   private:
    const Board& board_;
    Slot slot_;
  };

  Board() = default;
  // `tags` has one for each unit, or none at all.
  Board(const Grid& grid, const Vocabulary& vocabulary, const std::vector<Unit>& units,
        std::vector<MapTag> tags);

  const Unit& operator[](Slot slot) const { return units_[slot]; }
  // False in a level that began without links and paths, where no unit can come by a tag.
  bool has_tags() const { return !tags_.empty(); }
  MapTag tag(Slot slot) const { return has_tags() ? tags_[slot] : MapTag{}; }
  Slot slots() const { return static_cast<Slot>(units_.size()); }
  Slot first_slots() const { return first_slots_; }
  int population() const { return population_; }
  Occupants at(Cell cell) const { return {*this, first_[cell]}; }
  bool is_vacant(Cell cell) const { return first_[cell] == kNoSlot; }
  bool is_empty(Cell cell) const { return is_vacant(cell) && !grid_->is_edge(cell); }
  bool has_word(Cell cell) const;
  // The slot of a unit that is on the board, or kNoSlot.
  Slot find(std::uint32_t id) const;

  bool none(Row set) const { return sets_.empty(set); }
  template <typename Predicate>
  bool any(Row set, Row filter, Predicate&& found) const {
    return sets_.any(set, filter, found);
  }
  template <typename Predicate>
  bool any(Row set, Predicate&& found) const {
    return sets_.any(set, set, found);
  }
  template <typename Visitor>
  void each(Row set, Visitor&& visit) const {
    any(set, [&](Slot slot) {
      visit(slot);
      return false;
    });
  }

  Slot add(Unit unit, MapTag tag);
  void remove(Slot slot);
  // The unit goes last in its new cell.
  void move(Slot slot, Cell cell);
  void face(Slot slot, Direction facing);
  void set_flag(Slot slot, UnitFlag flag, bool value);
  // Puts a cell back in unit order.
  void sort(Cell cell);
  // Sorts the untidy cells. Those taller than `limit` stay marked as untidy.
  void sort_stacks(int limit);
  int height(Cell cell) const;
  // Makes the board as it stands the start that kAltered refers to.
  void mark_start();
  void mark_all_altered();
  // Reclaims the slots of removed units once they are many. Slots held elsewhere become invalid.
  void compact();

  // Set when a unit moves, turns, appears or goes.
  bool changed = false;
  // The nouns of the units that have done so since the last parse, each as its `noun_bit`.
  std::uint64_t stirred = 0;
  // If set, it is told of each unit that changes cell or goes.
  std::vector<Departure>* departures = nullptr;
  // Set when a word joins or leaves a line that is long enough to say something.
  bool text_changed = true;

 private:
  void enroll(Slot slot);
  void link(Slot slot);
  void unlink(Slot slot);
  void notice_word(Cell cell);

  const Grid* grid_ = nullptr;
  std::vector<Unit> units_;
  std::vector<Slot> first_;  // For each cell.
  UnitSets sets_;
  int population_ = 0;
  int removed_late_ = 0;  // Removed units beyond the first slots.
  int shortest_line_ = 3;
  Slot first_slots_ = 0;
  bool ids_rise_ = true;      // Until an undo puts a unit back at the end.
  std::vector<MapTag> tags_;  // Apart from the units, which ordinary levels copy all the time.
};

inline bool Board::has_word(Cell cell) const {
  for (const Slot slot : at(cell)) {
    if (units_[slot].is(kReadable)) return true;
  }
  return false;
}

}  // namespace puzzlehand::baba
