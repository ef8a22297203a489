// A level cut into the parts that its start suggests: each stretch of open ground, and each
// stretch of wall, water or other obstacles between those.
#pragma once

#include "baba/search/space.hpp"

namespace puzzlehand::baba {

class Rooms {
 public:
  // Stands for every part that is too small to be a room, such as a door.
  static constexpr unsigned kNook = 1;

  explicit Rooms(Space& space);

  unsigned of(Cell cell) const { return rooms_[cell]; }
  // Calls `visit(room)` for each that has one of the cells.
  template <typename Visitor>
  void each_among(const CellSet& cells, Visitor&& visit) const {
    for (std::size_t block = 0; block < cells.size(); ++block) {
      if (cells[block] == 0) continue;
      for (const auto& [room, members] : parts_[block]) {
        if ((cells[block] & members) != 0) visit(room);
      }
    }
  }

 private:
  std::vector<unsigned> rooms_;  // For each cell.
  // For each block, the rooms in it with their cells there.
  std::vector<std::vector<std::pair<unsigned, std::uint64_t>>> parts_;
};

}  // namespace puzzlehand::baba
