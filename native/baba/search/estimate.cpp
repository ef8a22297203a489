#include "baba/search/estimate.hpp"

#include <algorithm>
#include <cstdlib>

namespace puzzlehand::baba {
namespace {

// For a tile that cannot get somewhere while the walls stand.
constexpr std::uint16_t kFar = 200;
// Most pushes need a walk round the tile.
constexpr std::uint32_t kMovesPerPush = 2;

}  // namespace

Estimate::Estimate(const Problem& problem)
    : goal_(problem.goal),
      grid_(problem.start.level->grid),
      blocked_(grid_.size(), true),
      tiles_(goal_.words.size()) {
  const Board& board = problem.start.board;
  for (const Cell cell : grid_.inside()) blocked_[cell] = false;
  for (const Slot slot : problem.scope.fixed) blocked_[board[slot].cell] = true;
  Facts facts(problem.start);
  board.each(Board::kPresent, [&](Slot slot) {
    const Effects own = facts.among(facts.unit(slot), kPlayers | effects(kStop, kPush));
    if (own == effects(kStop)) blocked_[board[slot].cell] = true;
  });
}

std::uint32_t Estimate::operator()(const State& state, bool is_worded) {
  if (is_worded) return steps_to_target(state);
  if (goal_.lines.empty()) return 0;
  // Making the rule must count as progress, however long the walk after it.
  const int walk = goal_.pass || goal_.cell ? grid_.width() + grid_.height() : 0;
  return kMovesPerPush * pushes_to_line_up(state.board) + static_cast<std::uint32_t>(walk);
}

const Estimate::Distances& Estimate::pushes_from(Cell source) {
  const auto [entry, is_new] = pushes_.try_emplace(source);
  Distances& distances = entry->second;
  if (!is_new) return distances;
  distances.assign(grid_.size(), kFar);
  distances[source] = 0;
  std::vector<Cell> reached{source};
  for (std::size_t index = 0; index < reached.size(); ++index) {
    const Cell from = reached[index];
    for (Direction way = 0; way < 4; ++way) {
      const Cell cell = grid_.next(from, way);
      if (blocked_[cell] || blocked_[grid_.next(from, opposite(way))]) continue;
      if (distances[from] + 1 >= distances[cell]) continue;
      distances[cell] = static_cast<std::uint16_t>(distances[from] + 1);
      reached.push_back(cell);
    }
  }
  return distances;
}

std::uint32_t Estimate::pushes_to_line_up(const Board& board) {
  for (auto& tiles : tiles_) tiles.clear();
  board.each(Board::row(kText), [&](Slot slot) {
    for (std::size_t index = 0; index < tiles_.size(); ++index) {
      if (board[slot].kind != tile_kind(goal_.words[index])) continue;
      tiles_[index].push_back(&pushes_from(board[slot].cell));
    }
  });
  auto best = static_cast<std::uint32_t>(kFar * tiles_.size());
  for (const Line line : goal_.lines) {
    std::uint32_t total = 0;
    Cell cell = line.first;
    for (std::size_t index = 0; index < tiles_.size() && total < best; ++index) {
      std::uint16_t nearest = kFar;
      for (const Distances* tile : tiles_[index]) nearest = std::min(nearest, (*tile)[cell]);
      total += nearest;
      cell = grid_.next(cell, line.way);
    }
    best = std::min(best, total);
  }
  return best;
}

std::uint32_t Estimate::steps_to_target(const State& state) const {
  if (!goal_.cell && !goal_.pass) return 0;
  int best = grid_.width() + grid_.height();
  const auto approach = [&](Cell target) {
    each_player(state, [&](Slot slot) {
      const Cell cell = state.board[slot].cell;
      best = std::min(best, std::abs(grid_.x(cell) - grid_.x(target)) +
                                std::abs(grid_.y(cell) - grid_.y(target)));
    });
  };
  if (goal_.cell) {
    approach(*goal_.cell);
  } else {
    Facts(state).each_holder(kWin, Board::kPresent,
                             [&](Slot slot) { approach(state.board[slot].cell); });
  }
  return static_cast<std::uint32_t>(best);
}

}  // namespace puzzlehand::baba
