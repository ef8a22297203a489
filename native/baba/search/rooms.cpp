#include "baba/search/rooms.hpp"

#include <bitset>

namespace puzzlehand::baba {
namespace {

constexpr std::size_t kSmallestRoom = 3;

}  // namespace

Rooms::Rooms(Space& space) {
  const State& start = space.problem().start;
  const Grid& grid = start.level->grid;
  const Blocks& blocks = space.terrains().blocks();
  CellSet open = blocks.all_cells(), closed = blocks.no_cells(), room;
  start.board.each(Board::kPresent, [&](Slot slot) {
    const Unit& unit = start.board[slot];
    const Effects nature = start.rules->traits(unit.noun()).possible;
    if (!(nature & effects(kStop, kDefeat, kSink, kHot)) || (nature & effects(kPush, kYou))) return;
    blocks.assign(open, unit.cell, false);
    blocks.assign(closed, unit.cell, !grid.is_edge(unit.cell));
  });

  rooms_.resize(grid.size());
  parts_.resize(open.size());
  unsigned last = kNook;
  for (const Cell seed : grid.inside()) {
    if (rooms_[seed] != 0) continue;
    blocks.flood(seed, blocks.has(open, seed) ? open : closed, room);
    std::size_t size = 0;
    for (const std::uint64_t cells : room) size += std::bitset<64>(cells).count();
    const unsigned number = size < kSmallestRoom ? kNook : ++last;
    for (std::size_t block = 0; block < room.size(); ++block) {
      if (room[block] != 0) parts_[block].emplace_back(number, room[block]);
      for (std::uint64_t cells = room[block]; cells != 0; cells &= cells - 1) {
        rooms_[blocks.cell_at(block, lowest_bit(cells))] = number;
      }
    }
  }
}

}  // namespace puzzlehand::baba
