#include "baba/search/walks.hpp"

#include <algorithm>

namespace puzzlehand::baba {

Walks::Walks(const Grid& grid, Terrains& terrains, std::optional<Cell> landmark)
    : grid_(grid), terrains_(terrains), landmark_(landmark), marks_(grid.size()) {
  for (Cell cell = 0; cell < grid.size(); ++cell) {
    points_.push_back(
        {static_cast<std::int16_t>(grid.x(cell)), static_cast<std::int16_t>(grid.y(cell))});
  }
}

void Walks::draw(const State& state, Slot walker) {
  const Terrain& terrain = terrains_.for_walker(state, walker);
  if (terrain_.get() != &terrain) terrain_ = terrains_.of(state);
  walker_ = walker;
  grounds_ = terrain.first_grounds();
  terrain.each_change(state, walker, [&](Cell cell, Ground ground) { grounds_[cell] = ground; });
  if (landmark_) grounds_[*landmark_] |= kBarred | kEventful;
}

void Walks::redraw(const Board& board, Cell cell) {
  grounds_[cell] = terrain_->ground_at(board, walker_, cell);
  if (cell == landmark_) grounds_[cell] |= kBarred | kEventful;
}

void Walks::begin_search(Cell start) {
  if (++search_ == 0) {
    for (Mark& mark : marks_) mark.search = 0;
    search_ = 1;
  }
  marks_[start] = {search_, 0, 0};
  pending_.assign(1, start);
}

void Walks::list_exits(Cell start, std::uint32_t longest, std::vector<Exit>& exits) {
  begin_search(start);
  exits.clear();
  for (std::size_t index = 0; index < pending_.size(); ++index) {
    const Cell from = pending_[index];
    const std::uint32_t distance = marks_[from].distance;
    for (Direction way = 0; way < 4; ++way) {
      const Cell cell = grid_.next(from, way);
      const Ground ground = grounds_[cell];
      if (ground & kEventful) exits.push_back({{from, way}, distance});
      if (ground != kFloor || marks_[cell].search == search_ || distance == longest) continue;
      marks_[cell] = {search_, distance + 1, way};
      pending_.push_back(cell);
    }
  }
}

// A*, in which a step either comes nearer to the end or adds two to the length.
bool Walks::connects(Cell start, Cell end, std::uint32_t most_cells) {
  if (start != end && grounds_[end] != kFloor) return false;
  begin_search(start);
  detours_.clear();
  for (; !pending_.empty() && most_cells > 0; --most_cells) {
    const Cell from = pending_.back();
    pending_.pop_back();
    if (from == end) return true;
    const std::uint32_t distance = marks_[from].distance + 1;
    const int left = steps_between(from, end);
    for (Direction way = 0; way < 4; ++way) {
      const Cell cell = grid_.next(from, way);
      Mark& mark = marks_[cell];
      if (grounds_[cell] != kFloor || (mark.search == search_ && mark.distance <= distance)) {
        continue;
      }
      mark = {search_, distance, way};
      (steps_between(cell, end) < left ? pending_ : detours_).push_back(cell);
    }
    if (pending_.empty()) pending_.swap(detours_);
  }
  return false;
}

void Walks::path_to(Cell end, std::vector<Direction>& ways) const {
  ways.resize(marks_[end].distance);
  for (std::size_t index = ways.size(); index-- > 0;) {
    ways[index] = marks_[end].arrival;
    end = grid_.next(end, opposite(ways[index]));
  }
}

bool Region::survey(const State& state, Slot walker) {
  const Blocks& blocks = terrains_.blocks();
  const Terrain& terrain = terrains_.for_walker(state, walker);
  floor_ = terrain.first_floor();
  terrain.each_change(state, walker, [&](Cell cell, Ground ground) {
    blocks.assign(floor_, cell, ground == kFloor);
  });
  if (landmark_) blocks.assign(floor_, *landmark_, false);
  const Cell cell = state.board[walker].cell;
  const bool is_on_floor = blocks.has(floor_, cell);
  blocks.assign(floor_, cell, !state.level->grid.is_edge(cell));
  blocks.flood(cell, floor_, cells_);
  return is_on_floor;
}

}  // namespace puzzlehand::baba
