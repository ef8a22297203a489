// What a set of rules makes of the board for a unit that walks and pushes.
#pragma once

#include <unordered_map>

#include "baba/engine.hpp"
#include "baba/search/cell_set.hpp"

namespace puzzlehand::baba {

// What a unit is to the walker. A cell is all that its units are.
using Ground = std::uint8_t;
enum : Ground {
  kFloor = 0,     // Stepping onto it or off it does nothing else.
  kBarred = 1,    // Not floor. With nothing more, a step against it is futile or fatal.
  kEventful = 2,  // A step against it may do something.
  kPushable = 4,
  kFirm = 8,  // It stops what is pushed, too.
};

// What comes of a moving unit and one in the cell ahead.
enum class Meeting : std::uint8_t { kNothing, kPushes, kStops, kUnknown };

// Everything here errs towards the engine: a word that is not known to be harmless makes its
// subject eventful, or the whole board restless.
class Terrain {
 public:
  explicit Terrain(const State& state);

  // The one unit that is YOU, if nothing on the board can tell which floor cell it stands on or
  // which way it faces. Otherwise kNoSlot.
  Slot lone_walker(const Board& board) const;
  // Whether something may fall or spread after any push.
  bool has_settled_units(const Board& board) const;
  // The nouns that may be YOU.
  const std::vector<Name>& players() const { return players_; }
  // False only if no key can make a difference.
  bool heeds_keys(const Board& board) const;
  // Certain only on a board that has a lone walker and is at rest.
  Meeting meeting(Name mover, Name other) const;

  // A guess: whether a pushed unit would be destroyed or carried off in the other's cell.
  bool disturbs(Name mover, Name other) const;

  // The rest describe the board for the walker that was last prepared for.
  void prepare(const Level& level, const Blocks& blocks, Name walker);
  Ground ground_at(const Board& board, Slot walker, Cell cell, Slot lifted = kNoSlot) const {
    Ground ground = first_edges_[cell];
    for (const Slot slot : board.at(cell)) {
      if (slot != walker && slot != lifted) ground |= grounds_[board[slot].noun()];
    }
    return ground;
  }
  // With every unit where the level starts it.
  const std::vector<Ground>& first_grounds() const { return first_grounds_; }
  const CellSet& first_floor() const { return first_floor_; }
  // Calls `change(cell, ground)` for each cell that may differ from those, perhaps more than once.
  template <typename Change>
  void each_change(const State& state, Slot walker, Change&& change) const;

 private:
  void note_conditions(Name subject, const Conditions& conditions);
  Ground ground_of(Name noun, Name walker) const;

  std::shared_ptr<const RuleSet> rules_;
  bool is_restless_;  // Whatever is on the board.
  bool tests_idle_ = false;
  std::vector<Name> players_, steered_, restless_, settling_, carriers_, pulled_;
  // For each noun, what it may be, and whether that depends on what is in its own cell.
  std::vector<Effects> natures_;
  std::vector<std::uint8_t> is_tested_;

  Name walker_ = kNoName;
  std::vector<Ground> grounds_;                      // For each noun.
  std::vector<Ground> first_edges_, first_grounds_;  // For each cell.
  CellSet first_floor_;
};

// The terrains of one level, each worked out once. For one thread.
class Terrains {
 public:
  explicit Terrains(const Level& level) : level_(level), blocks_(level.grid) {}

  const Blocks& blocks() const { return blocks_; }
  const std::shared_ptr<Terrain>& of(const State& state);
  const Terrain& for_walker(const State& state, Slot walker) {
    Terrain& terrain = *of(state);
    terrain.prepare(level_, blocks_, state.board[walker].noun());
    return terrain;
  }

 private:
  const Level& level_;
  const Blocks blocks_;
  std::unordered_map<std::uint64_t, std::shared_ptr<Terrain>> known_;
  const std::shared_ptr<Terrain>* last_ = nullptr;
  std::uint64_t last_identity_ = 0, bytes_ = 0;
};

template <typename Change>
void Terrain::each_change(const State& state, Slot walker, Change&& change) const {
  const Board &board = state.board, &first = state.level->start().board;
  const auto look_again = [&](Cell cell) { change(cell, ground_at(board, walker, cell)); };
  look_again(board[walker].cell);
  board.each(Board::kAltered, [&](Slot slot) {
    look_again(board[slot].cell);
    if (slot < board.first_slots() && first[slot].cell != board[slot].cell) {
      look_again(first[slot].cell);
    }
  });
  for (const Name noun : pulled_) {
    board.each(Board::row(noun), [&](Slot slot) {
      for (Direction way = 0; way < 4 && slot != walker; ++way) {
        const Cell beside = state.level->grid.next(board[slot].cell, way);
        change(beside, static_cast<Ground>(ground_at(board, walker, beside) | kBarred | kEventful));
      }
    });
  }
}

}  // namespace puzzlehand::baba
