#include "baba/search/walks.hpp"

#include <algorithm>

namespace puzzlehand::baba {
namespace {

constexpr std::size_t kMaxTerrains = 500;

}  // namespace

Walks::Walks(const Level& level, std::optional<Cell> landmark)
    : grid_(level.grid), landmark_(landmark), marks_(grid_.size()) {}

bool Walks::survey(const State& state) {
  const Board& board = state.board;
  const Terrain& terrain = terrain_of(state);
  walker_ = terrain.lone_walker(board);
  if (walker_ == kNoSlot) return false;
  if (const Name noun = board[walker_].noun(); std::exchange(classified_for_, noun) != noun) {
    terrain.classify(noun, grounds_);
    edge_ = terrain.is_fragile(noun) ? Ground::kEventful : Ground::kWall;
  }

  if (++survey_ == 0) {
    marks_.assign(marks_.size(), {});
    survey_ = 1;
  }
  const auto set_apart = [&](Cell cell) { marks_[cell] = {survey_, 0, Ground::kEventful}; };
  if (landmark_) set_apart(*landmark_);
  for (const Name noun : terrain.pulled()) {
    board.each(Board::row(noun), [&](Slot slot) {
      if (slot == walker_) return;
      for (Direction way = 0; way < 4; ++way) set_apart(grid_.next(board[slot].cell, way));
    });
  }
  const Cell cell = board[walker_].cell;
  if (marks_[cell].survey == survey_ || ground_at(board, cell) != Ground::kFloor) return false;
  flood(board);
  return true;
}

void Walks::path_to(Cell cell, std::vector<Input>& inputs) const {
  const std::size_t first = inputs.size();
  inputs.resize(first + distance(cell));
  for (std::size_t index = inputs.size(); index-- > first;) {
    inputs[index] = static_cast<Input>(marks_[cell].arrival);
    cell = grid_.next(cell, opposite(marks_[cell].arrival));
  }
}

const Terrain& Walks::terrain_of(const State& state) {
  const RuleSet& rules = *state.rules;
  // The same written rules can expand differently once letters have spelled a new noun.
  const std::uint64_t identity = rules.identity() + rules.all().size();
  if (terrain_ == nullptr || identity != identity_) {
    if (terrains_.size() >= kMaxTerrains) terrains_.clear();
    terrain_ = &terrains_.try_emplace(identity, state).first->second;
    identity_ = identity;
    classified_for_ = kNoName;
  }
  return *terrain_;
}

Ground Walks::ground_at(const Board& board, Cell cell) const {
  if (grid_.is_edge(cell)) return edge_;
  Ground ground = Ground::kFloor;
  for (const Slot slot : board.at(cell)) {
    if (slot != walker_) ground = std::max(ground, grounds_[board[slot].noun()]);
  }
  return ground;
}

void Walks::flood(const Board& board) {
  region_.assign(1, board[walker_].cell);
  marks_[region_[0]] = {survey_, 0, Ground::kFloor};
  exits_.clear();
  for (std::size_t index = 0; index < region_.size(); ++index) {
    const Cell from = region_[index];
    for (Direction way = 0; way < 4; ++way) {
      const Cell cell = grid_.next(from, way);
      Mark& mark = marks_[cell];
      if (mark.survey != survey_) {
        mark = {survey_, marks_[from].distance + 1, ground_at(board, cell), way};
        if (mark.ground == Ground::kFloor) region_.push_back(cell);
      }
      if (mark.ground == Ground::kEventful) exits_.emplace_back(from, static_cast<Input>(way));
    }
  }
}

}  // namespace puzzlehand::baba
