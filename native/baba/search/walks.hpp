// Where a unit can walk without anything else happening, and the steps that lead out of there.
#pragma once

#include <optional>

#include "baba/search/terrain.hpp"

namespace puzzlehand::baba {

// A walk to a cell and then one input, or the input alone.
struct Action {
  static constexpr Cell kInPlace = 0;

  Action() : Action(kInPlace, Input::kWait) {}
  Action(Cell cell, Input key) : from(cell), code(static_cast<std::uint32_t>(key)) {}
  Action(Cell cell, Direction key) : from(cell), code(key) {}
  Input input() const { return static_cast<Input>(code); }
  Direction way() const { return static_cast<Direction>(code); }

  std::uint32_t from : 28;
  std::uint32_t code : 4;
};

struct Exit {
  Action action;
  std::uint32_t walk;  // The steps before its input.
};

// A plan of the floor as one unit finds it. For one thread and one level.
class Walks {
 public:
  static constexpr std::uint32_t kAnyLength = 0xFFFFFFFF;

  // Walking onto `landmark` always counts as an event.
  Walks(const Grid& grid, Terrains& terrains, std::optional<Cell> landmark);

  void draw(const State& state, Slot walker);
  void copy_plan(const Walks& other) {
    grounds_ = other.grounds_;
    terrain_ = other.terrain_;
    walker_ = other.walker_;
  }
  // For a cell that a unit has come to or left since.
  void redraw(const Board& board, Cell cell);
  Ground operator[](Cell cell) const { return grounds_[cell]; }
  Ground& operator[](Cell cell) { return grounds_[cell]; }
  const Terrain& terrain() const { return *terrain_; }

  // The ways out of the floor around `start`, nearest first, up to a walk of `longest`.
  void list_exits(Cell start, std::uint32_t longest, std::vector<Exit>& exits);
  // The cells that `list_exits` came to.
  const std::vector<Cell>& reached() const { return pending_; }
  bool has_reached(Cell cell) const { return marks_[cell].search == search_; }

  // It gives up after looking at `most_cells`.
  bool connects(Cell start, Cell end, std::uint32_t most_cells = kAnyLength);
  // A shortest walk, after `connects` has said yes.
  std::uint32_t distance_to(Cell end) const { return marks_[end].distance; }
  void path_to(Cell end, std::vector<Direction>& ways) const;
  // Were nothing in the way.
  int steps_between(Cell one, Cell other) const {
    return std::abs(points_[one].x - points_[other].x) +
           std::abs(points_[one].y - points_[other].y);
  }

 private:
  struct Point {
    std::int16_t x, y;
  };
  struct Mark {
    std::uint32_t search = 0;  // The rest is from that search.
    std::uint32_t distance : 30;
    std::uint32_t arrival : 2;
  };

  void begin_search(Cell start);

  const Grid& grid_;
  Terrains& terrains_;
  const std::optional<Cell> landmark_;
  std::vector<Point> points_;  // For each cell, like the next two.
  std::vector<Ground> grounds_;
  std::vector<Mark> marks_;
  std::shared_ptr<const Terrain> terrain_;
  Slot walker_ = kNoSlot;
  std::uint32_t search_ = 0;
  std::vector<Cell> pending_, detours_;
};

// All the floor that a unit can walk to: quicker than a plan, where distances do not matter.
class Region {
 public:
  Region(Terrains& terrains, std::optional<Cell> landmark)
      : terrains_(terrains), landmark_(landmark) {}

  // Returns whether the unit stands on floor. If not, the region is what it can step onto.
  bool survey(const State& state, Slot walker);
  const CellSet& cells() const { return cells_; }
  bool has(Cell cell) const { return terrains_.blocks().has(cells_, cell); }
  Cell first() const { return terrains_.blocks().first(cells_); }

 private:
  Terrains& terrains_;
  const std::optional<Cell> landmark_;
  CellSet floor_, cells_;
};

}  // namespace puzzlehand::baba
