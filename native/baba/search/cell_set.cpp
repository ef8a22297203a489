#include "baba/search/cell_set.hpp"

#include <utility>

namespace puzzlehand::baba {
namespace {

constexpr std::uint64_t kLeftColumn = 0x0101010101010101;
constexpr std::uint64_t kRightColumn = kLeftColumn << 7;

std::uint32_t blocks_across(int side) { return static_cast<std::uint32_t>(side - 2 + 7) / 8 + 2; }

std::uint64_t spread(std::uint64_t cells, std::uint64_t floor) {
  for (std::uint64_t before = 0; std::exchange(before, cells) != cells;) {
    const std::uint64_t sideways = (cells & ~kRightColumn) << 1 | (cells & ~kLeftColumn) >> 1;
    cells |= (sideways | cells << 8 | cells >> 8) & floor;
  }
  return cells;
}

}  // namespace

Blocks::Blocks(const Grid& grid)
    : stride_(blocks_across(grid.width())),
      bits_(grid.size()),
      cells_(std::size_t{stride_} * blocks_across(grid.height()) * 64),
      all_(no_cells()) {
  for (const Cell cell : grid.inside()) {
    const auto x = static_cast<std::uint32_t>(grid.x(cell) + 7);
    const auto y = static_cast<std::uint32_t>(grid.y(cell) + 7);
    bits_[cell] = (y / 8 * stride_ + x / 8) * 64 + y % 8 * 8 + x % 8;
    cells_[bits_[cell]] = cell;
    assign(all_, cell, true);
  }
}

Cell Blocks::first(const CellSet& set) const {
  std::size_t block = stride_;
  while (set[block] == 0) ++block;
  return cells_[block * 64 + lowest_bit(set[block])];
}

void Blocks::flood(Cell seed, const CellSet& floor, CellSet& region) const {
  region.assign(floor.size(), 0);
  const auto spill = [&](std::uint32_t block, std::uint64_t cells) {
    if ((cells & floor[block] & ~region[block]) == 0) return;
    region[block] |= cells & floor[block];
    pending_.push_back(block);
  };
  spill(bits_[seed] / 64, std::uint64_t{1} << bits_[seed] % 64);
  while (!pending_.empty()) {
    const std::uint32_t block = pending_.back();
    pending_.pop_back();
    const std::uint64_t cells = region[block] = spread(region[block], floor[block]);
    spill(block + 1, (cells & kRightColumn) >> 7);
    spill(block - 1, (cells & kLeftColumn) << 7);
    spill(block + stride_, cells >> 56);
    spill(block - stride_, cells << 56);
  }
}

}  // namespace puzzlehand::baba
