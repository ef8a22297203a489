// Cells and directions.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace puzzlehand::baba {

using Direction = std::uint8_t;
enum : Direction { kRight, kUp, kLeft, kDown, kNoDirection };

// Anticlockwise; a negative count turns clockwise.
constexpr Direction rotated(Direction way, int quarter_turns) {
  return static_cast<Direction>((way + quarter_turns) & 3);
}
constexpr Direction opposite(Direction way) { return rotated(way, 2); }

using Cell = std::uint32_t;

// A level's rectangle, border ring included. Cells are padded with a further ring that never holds
// a unit, so even a unit placed in the border has four neighbours and no lookup checks bounds.
class Grid {
 public:
  Grid(int width, int height)
      : width_(width),
        height_(height),
        stride_(width + 1),
        steps_{1, -stride_, -1, stride_},
        edge_(static_cast<std::size_t>(stride_) * (height + 2) + 1, 1) {
    for (int x = 1; x < width - 1; ++x) {
      for (int y = 1; y < height - 1; ++y) {
        edge_[cell(x, y)] = 0;
        inside_.push_back(cell(x, y));
      }
    }
  }

  int width() const { return width_; }
  int height() const { return height_; }
  std::size_t size() const { return edge_.size(); }
  bool contains(int x, int y) const { return x >= 0 && y >= 0 && x < width_ && y < height_; }

  Cell cell(int x, int y) const { return static_cast<Cell>((y + 1) * stride_ + x + 1); }
  int x(Cell cell) const { return static_cast<int>(cell) % stride_ - 1; }
  int y(Cell cell) const { return static_cast<int>(cell) / stride_ - 1; }
  Cell next(Cell cell, Direction way) const { return cell + static_cast<Cell>(steps_[way]); }
  bool is_edge(Cell cell) const { return edge_[cell] != 0; }
  bool is_padding(Cell cell) const { return !contains(x(cell), y(cell)); }
  // The cells within the edge, column by column.
  const std::vector<Cell>& inside() const { return inside_; }

 private:
  int width_, height_, stride_;
  std::array<int, 4> steps_;
  std::vector<std::uint8_t> edge_;
  std::vector<Cell> inside_;
};

}  // namespace puzzlehand::baba
