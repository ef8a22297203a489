// Where the player can walk without anything else happening, and the steps that lead out of there.
#pragma once

#include <optional>
#include <unordered_map>

#include "baba/search/cell_set.hpp"
#include "baba/search/terrain.hpp"

namespace puzzlehand::baba {

// A walk to a cell and then one input, or the input alone.
struct Action {
  static constexpr Cell kInPlace = 0;

  Action(Cell cell, Input key) : from(cell), code(static_cast<std::uint32_t>(key)) {}
  Input input() const { return static_cast<Input>(code); }

  std::uint32_t from : 28;
  std::uint32_t code : 4;
};

// For one thread and one level.
class Walks {
 public:
  // Walking onto `landmark` always counts as an event.
  Walks(const Level& level, std::optional<Cell> landmark);

  Slot walker_of(const State& state) { return setting_of(state).terrain.lone_walker(state.board); }

  // Finds the region that the player can walk in, if the rules allow any walk to be skipped. That
  // holds only if a wait would change nothing, which the caller must check.
  bool survey(const State& state);
  // These describe the last survey, if it succeeded.
  Slot walker() const { return walker_; }
  const CellSet& region() const { return region_; }
  const Blocks& blocks() const { return blocks_; }

  // Finds the shortest walks of the state just surveyed, and the ways out of it, nearest first.
  void chart(const Board& board, std::vector<Action>& exits);
  // These describe the last chart.
  std::uint32_t distance(Cell cell) const { return marks_[cell].distance; }
  void append_path(Cell cell, std::vector<Input>& inputs) const;

 private:
  // What one set of rules makes of the level, for the walker that was last asked about.
  struct Setting {
    explicit Setting(const State& state) : terrain(state) {}

    Terrain terrain;
    Name walker = kNoName;
    std::vector<Ground> grounds;  // For each noun.
    CellSet first_floor;          // With every unit where the level starts it.
  };
  struct Mark {
    std::uint32_t distance = 0;
    Direction arrival = kNoDirection;
  };

  Setting& setting_of(const State& state);
  void prepare(Setting& setting, Name walker);
  void lay_floor(const Board& board);
  Ground ground_at(const Board& board, Cell cell) const;

  const Level& level_;
  const Grid& grid_;
  const std::optional<Cell> landmark_;
  Blocks blocks_;
  std::unordered_map<std::uint64_t, Setting> settings_;
  Setting* setting_ = nullptr;
  std::uint64_t identity_ = 0;

  Slot walker_ = kNoSlot;
  CellSet floor_, region_, uncharted_;
  std::vector<Mark> marks_;
  std::vector<Cell> charted_;
};

}  // namespace puzzlehand::baba
