// A set of cells as blocks of 8 by 8 bits, so that a flood fill takes whole rooms at a time.
#pragma once

#include "baba/model/grid.hpp"
#include "baba/model/unit_sets.hpp"

namespace puzzlehand::baba {

// One word for each block, whose bit `8 * y + x` is the cell at x, y within it.
using CellSet = std::vector<std::uint64_t>;

// Lays blocks over a grid's inside, with a margin of blocks all round that hold no cell.
// For one thread.
class Blocks {
 public:
  explicit Blocks(const Grid& grid);

  CellSet no_cells() const { return CellSet(cells_.size() / 64); }
  const CellSet& all_cells() const { return all_; }
  bool has(const CellSet& set, Cell cell) const {
    return (set[bits_[cell] / 64] >> bits_[cell] % 64 & 1) != 0;
  }
  // Only a cell inside the edge can be a member.
  void assign(CellSet& set, Cell cell, bool member) const {
    std::uint64_t& block = set[bits_[cell] / 64];
    const unsigned bit = bits_[cell] % 64;
    block = (block & ~(std::uint64_t{1} << bit)) | std::uint64_t{member} << bit;
  }
  Cell cell_at(std::size_t block, unsigned bit) const { return cells_[block * 64 + bit]; }
  // The set must not be empty.
  Cell first(const CellSet& set) const;
  // Makes `region` the cells of `floor` that are connected to `seed`.
  void flood(Cell seed, const CellSet& floor, CellSet& region) const;

 private:
  std::uint32_t stride_;
  std::vector<std::uint32_t> bits_;  // For each cell.
  std::vector<Cell> cells_;          // For each bit.
  CellSet all_;
  mutable std::vector<std::uint32_t> pending_;
};

}  // namespace puzzlehand::baba
