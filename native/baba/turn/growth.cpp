// MORE and MAKE, the two steps among the contacts that add units.
#include "baba/turn/phases.hpp"

namespace puzzlehand::baba {
namespace {

bool can_spread_to(Turn& turn, Kind kind, Cell cell) {
  if (turn.grid.is_edge(cell)) return false;
  if (turn.board.is_vacant(cell)) return turn.among(empty_at(cell), kSolid) == 0;
  for (const Slot slot : turn.board.at(cell)) {
    if (turn.board[slot].kind == kind || turn.among(turn.unit(slot), kSolid) != 0) return false;
  }
  return true;
}

void make(Turn& turn, Actor maker, const Rule& rule) {
  const Kind kind = turn.product(maker, rule);
  if (kind == kNoKind) return;
  for (const Slot slot : turn.board.at(maker.cell)) {
    if (turn.board[slot].noun() != noun_of(kind) || turn.is_fresh(slot)) continue;
    // What X IS ALL leaves standing counts as made this turn.
    const std::vector<Slot>& survivors = turn.workspace.survivors;
    if (std::find(survivors.begin(), survivors.end(), slot) == survivors.end()) return;
  }
  turn.create(kind, maker.cell, turn.facing_from(maker), maker.slot);
}

}  // namespace

void spread_more(Turn& turn) {
  for (const Slot slot : turn.list(kMore)) {
    const Unit unit = turn.board[slot];
    for (Direction way = 0; way < 4; ++way) {
      const Cell cell = turn.grid.next(unit.cell, way);
      if (can_spread_to(turn, unit.kind, cell)) turn.create(unit.kind, cell, unit.facing, slot);
    }
  }
}

void make_units(Turn& turn) {
  auto& products = turn.workspace.products;
  products.clear();
  for (const Rule* rule : turn.rules().giving(kMake)) {
    turn.each_subject(*rule, Board::kPresent,
                      [&](Slot slot) { products.emplace_back(turn.unit(slot), rule); });
    turn.each_empty_subject(*rule, [&](Actor cell) { products.emplace_back(cell, rule); });
  }
  for (const auto& [maker, rule] : products) make(turn, maker, *rule);
}

}  // namespace puzzlehand::baba
