#include "snowman/search/ball_reach.hpp"

#include <algorithm>
#include <utility>

namespace puzzlehand::snowman {

BallReach::BallReach(Board start, std::uint64_t memory_bytes)
    : start_(std::move(start)),
      memory_bytes_(memory_bytes),
      floor_index_(start_.cells.size()),
      reach_(make_ball(static_cast<int>(start_.cells.size()), kSmall)) {
  for (std::size_t cell = 0; cell < start_.cells.size(); ++cell) {
    if (start_.cells[cell] == kSnowman) start_.cells[cell] = kWall;
    if (start_.cells[cell] != kWall) floor_index_[cell] = static_cast<int>(floor_count_++);
  }
}

bool BallReach::can_push(int cell, int direction) const {
  const int behind = cell - start_.offset(direction), beyond = cell + start_.offset(direction);
  return start_.cells[beyond] != kWall &&
         (start_.cells[behind] != kWall || behind == start_.player);
}

bool BallReach::is_corner(int cell) const {
  for (int direction = 0; direction < kDirections; ++direction) {
    if (can_push(cell, direction)) return false;
  }
  return true;
}

const Reach& BallReach::of(Ball ball) {
  if (!reach_[ball]) {
    reach_[ball] = std::make_unique<Reach>(explore(ball));
    ++known_;
  }
  return *reach_[ball];
}

void BallReach::trim() {
  if (bytes() <= memory_bytes_) return;
  for (auto& reach : reach_) reach.reset();
  known_ = 0;
}

Reach BallReach::explore(Ball from) const {
  const std::vector<Distance> nowhere(floor_count_, kNever);
  Reach reach{nowhere, nowhere, nowhere};
  std::vector<bool> seen(reach_.size());
  std::vector<std::pair<Ball, Distance>> queue;
  const auto visit = [&](Ball ball, Distance pushes) {
    if (!seen[ball]) queue.emplace_back(ball, pushes);
    seen[ball] = true;
  };

  visit(from, 0);
  for (std::size_t i = 0; i < queue.size(); ++i) {
    const int cell = cell_of(queue[i].first);
    const Cell size = size_of(queue[i].first);
    const Distance pushes = std::min<Distance>(queue[i].second + 1, kFarthest);
    if (size == kLarge) reach.base[floor_index_[cell]] = queue[i].second;
    for (int direction = 0; direction < kDirections; ++direction) {
      if (!can_push(cell, direction)) continue;
      const int beyond = cell + start_.offset(direction);
      if (size != kLarge) {
        Distance& stacked = (size == kSmall ? reach.head : reach.middle)[floor_index_[beyond]];
        stacked = std::min(stacked, pushes);
      }
      visit(make_ball(beyond, size), pushes);
      if (start_.cells[beyond] == kSnow) visit(make_ball(beyond, grown(size)), pushes);
    }
  }
  return reach;
}

}  // namespace puzzlehand::snowman
