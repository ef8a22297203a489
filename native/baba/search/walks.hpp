// Where the player can walk without anything else happening, and the steps that lead out of there.
#pragma once

#include <optional>
#include <unordered_map>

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

  // Maps the walks of `state`, if its rules allow any to be skipped. The map is true only if a
  // wait would change nothing, which the caller must check.
  bool survey(const State& state);

  // The rest describe the last survey that succeeded.
  Slot walker() const { return walker_; }
  // Nearest first.
  const std::vector<Cell>& region() const { return region_; }
  const std::vector<Action>& exits() const { return exits_; }
  std::uint32_t distance(Cell cell) const { return marks_[cell].distance; }
  // Appends the inputs of a shortest walk to a cell of the region.
  void path_to(Cell cell, std::vector<Input>& inputs) const;

 private:
  struct Mark {
    std::uint32_t survey = 0;  // The rest is stale unless this is the current survey.
    std::uint32_t distance = 0;
    Ground ground = Ground::kFloor;
    Direction arrival = kNoDirection;
  };

  const Terrain& terrain_of(const State& state);
  Ground ground_at(const Board& board, Cell cell) const;
  void flood(const Board& board);

  const Grid& grid_;
  const std::optional<Cell> landmark_;
  std::unordered_map<std::uint64_t, Terrain> terrains_;
  const Terrain* terrain_ = nullptr;
  std::uint64_t identity_ = 0;
  Name classified_for_ = kNoName;
  std::vector<Ground> grounds_;
  Ground edge_ = Ground::kWall;

  Slot walker_ = kNoSlot;
  std::uint32_t survey_ = 0;
  std::vector<Mark> marks_;
  std::vector<Cell> region_;
  std::vector<Action> exits_;
};

}  // namespace puzzlehand::baba
