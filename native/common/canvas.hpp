// How a board is drawn as a tensor: planes, each `height` rows of `width` bytes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <utility>

namespace puzzlehand {

// For each name, such as a unit's, the plane that shows it and the number written there.
using Legend = std::map<std::string, std::pair<int, std::uint8_t>>;

// An entry of a legend, ready for drawing.
struct Ink {
  std::uint32_t plane_start = 0;
  std::uint8_t value = 0;

  void put(std::uint8_t* cell) const { cell[plane_start] = value; }
};

// From `first` up to `end`, along one axis of a board.
struct Span {
  int first = 0;
  int end = 0;
};

// Where a board lies along one axis of a canvas.
struct Placing {
  int shift = 0;  // Added to a board's coordinate, it gives the canvas's.
  Span seen;      // The part of the board that is on the canvas.
};

class Canvas {
 public:
  // A board lies at the top left, unless the canvas is `centred` on the player.
  Canvas(int planes, int width, int height, bool centred)
      : planes_(planes), width_(width), height_(height), centred_(centred) {
    if (std::min({planes, width, height}) < 1 || 1.0 * planes * width * height > UINT32_MAX) {
      throw std::invalid_argument("the planes are too small or too large");
    }
  }

  std::size_t size() const { return static_cast<std::size_t>(width_) * height_ * planes_; }
  bool is_centred() const { return centred_; }
  bool contains(int x, int y) const { return x >= 0 && y >= 0 && x < width_ && y < height_; }
  std::size_t cell(int x, int y) const { return static_cast<std::size_t>(y) * width_ + x; }

  Ink ink(const Legend& legend, const std::string& name) const {
    const auto found = legend.find(name);
    if (found == legend.end() || found->second.first < 0 || found->second.first >= planes_) {
      throw std::invalid_argument("no plane for " + name);
    }
    const auto [plane, value] = found->second;
    return {static_cast<std::uint32_t>(cell(0, height_) * plane), value};
  }

  Placing across(Span board, int player) const { return place(board, player, width_); }
  Placing down(Span board, int player) const { return place(board, player, height_); }

  // Marks every cell of the board that is on the canvas.
  void fill(Ink ink, Placing columns, Placing rows, std::uint8_t* planes) const {
    for (int y = rows.seen.first; y < rows.seen.end; ++y) {
      std::fill_n(
          planes + ink.plane_start + cell(columns.seen.first + columns.shift, y + rows.shift),
          columns.seen.end - columns.seen.first, ink.value);
    }
  }

 private:
  // The player comes as near the middle as it can while as much of the board as fits is shown.
  Placing place(Span board, int player, int side) const {
    const int at_start = -board.first, at_end = side - board.end;
    const int lowest = std::min(at_start, at_end), highest = std::max(at_start, at_end);
    const int shift = centred_ ? std::clamp(side / 2 - player, lowest, highest) : 0;
    return {shift, {std::max(board.first, -shift), std::min(board.end, side - shift)}};
  }

  int planes_, width_, height_;
  bool centred_;
};

}  // namespace puzzlehand
