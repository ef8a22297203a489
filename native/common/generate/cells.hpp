// Sets of cells of a small board, one bit a cell, so that a whole set moves in one operation.
#pragma once

#include <bitset>
#include <cstdint>

namespace puzzlehand::generate {

// Each row ends in a spare bit, so nothing moves round a side.
constexpr int kMaxWidth = 11;
constexpr int kMaxHeight = 10;
constexpr int kStride = kMaxWidth + 1;
// Ways are 0 right, 1 up, 2 left and 3 down.
constexpr int kWays = 4;

// 128 bits. A single cell is a set of one.
struct Cells {
  std::uint64_t low = 0, high = 0;

  constexpr explicit operator bool() const { return (low | high) != 0; }
  constexpr bool operator==(Cells other) const { return !(*this ^ other); }
  constexpr bool operator!=(Cells other) const { return !(*this == other); }
  constexpr Cells operator~() const { return {~low, ~high}; }
  constexpr Cells operator&(Cells other) const { return {low & other.low, high & other.high}; }
  constexpr Cells operator|(Cells other) const { return {low | other.low, high | other.high}; }
  constexpr Cells operator^(Cells other) const { return {low ^ other.low, high ^ other.high}; }
  constexpr Cells& operator&=(Cells other) { return *this = *this & other; }
  constexpr Cells& operator|=(Cells other) { return *this = *this | other; }
  constexpr Cells& operator^=(Cells other) { return *this = *this ^ other; }
  // By 1 to 63 bits.
  constexpr Cells operator<<(int by) const { return {low << by, high << by | low >> (64 - by)}; }
  constexpr Cells operator>>(int by) const { return {low >> by | high << (64 - by), high >> by}; }
};

constexpr Cells cell_at(int x, int y) {
  const int index = y * kStride + x;
  const std::uint64_t bit = std::uint64_t{1} << index % 64;
  return index < 64 ? Cells{bit, 0} : Cells{0, bit};
}

constexpr Cells without_first(Cells cells) {
  return {cells.low & (cells.low - 1), cells.high & (cells.high - (cells.low == 0))};
}
constexpr Cells first_of(Cells cells) { return cells ^ without_first(cells); }
constexpr bool is_one(Cells cells) { return cells && !without_first(cells); }
inline int count(Cells cells) {
  return static_cast<int>(std::bitset<64>(cells.low).count() + std::bitset<64>(cells.high).count());
}

// `cells` with or without `changed`.
constexpr Cells with(Cells cells, Cells changed, bool present) {
  return present ? cells | changed : cells & ~changed;
}

constexpr Cells ahead(Cells cells, int way) {
  return way == 0   ? cells << 1
         : way == 1 ? cells >> kStride
         : way == 2 ? cells >> 1
                    : cells << kStride;
}
constexpr Cells behind(Cells cells, int way) { return ahead(cells, way ^ 2); }
constexpr Cells around(Cells cells) {
  return cells << 1 | cells >> 1 | cells << kStride | cells >> kStride;
}

// `from`, and all of `over` that can be walked to from there.
constexpr Cells flood(Cells from, Cells over) {
  while (const Cells more = around(from) & over & ~from) from |= more;
  return from;
}

struct Rectangle {
  int left = 0, top = 0, width = 0, height = 0;

  // The smallest that holds `cells`.
  static constexpr Rectangle round(Cells cells) {
    int left = kMaxWidth, top = kMaxHeight, right = 0, bottom = 0;
    for (int y = 0; y < kMaxHeight; ++y) {
      for (int x = 0; x < kMaxWidth; ++x) {
        if (!(cells & cell_at(x, y))) continue;
        left = x < left ? x : left;
        top = y < top ? y : top;
        right = x > right ? x : right;
        bottom = y;
      }
    }
    return {left, top, right - left + 1, bottom - top + 1};
  }

  constexpr Cells at(int x, int y) const { return cell_at(left + x, top + y); }
  constexpr Cells cells() const {
    Cells all;
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) all |= at(x, y);
    }
    return all;
  }
};

constexpr Cells kWholeBoard = Rectangle{0, 0, kMaxWidth, kMaxHeight}.cells();

// For `for (const Cells cell : Each(cells))`.
class Each {
 public:
  explicit Each(Cells cells) : rest_(cells) {}
  Each begin() const { return *this; }
  Each end() const { return Each({}); }
  bool operator!=(Each other) const { return rest_ != other.rest_; }
  Cells operator*() const { return first_of(rest_); }
  void operator++() { rest_ = without_first(rest_); }

 private:
  Cells rest_;
};

}  // namespace puzzlehand::generate
