#include "baba/search/push.hpp"

#include <algorithm>

namespace puzzlehand::baba {

Facings::Facings(const Words& words)
    : of_objects(!words.are_among(
          {kYou,     kYou2,  kWin,   kStop, kPush,  kPull,   kSwap,    kSink,    kDefeat,
           kHot,     kMelt,  kOpen,  kShut, kWeak,  kFloat,  kTele,    kMore,    kWord,
           kSleep,   kStill, kBonus, kHide, kEnd,   kDone,   kSafe,    kPhantom, kBoom,
           kBroken,  kPower, kHas,   kMake, kEat,   kIs,     kWrite,   kMimic,   kLonely,
           kPowered, kOn,    kNear,  kNot,  kAnd,   kNextTo, kWithout, kAbove,   kBelow,
           kText,    kEmpty, kLevel, kAll,  kGroup, kRevert, kFallDown})),
      // With these words only the base rule is about tiles, and nothing looks at another's facing.
      of_tiles(of_objects &&
               !words.are_among({kYou,       kYou2,   kWin,      kStop,     kPush,   kPull,  kSwap,
                                 kSink,      kHot,    kMelt,     kDefeat,   kOpen,   kShut,  kWeak,
                                 kFloat,     kTele,   kMore,     kWord,     kMove,   kAuto,  kHas,
                                 kShift,     kMake,   kEat,      kIs,       kLonely, kOn,    kNear,
                                 kNot,       kAnd,    kSafe,     kFallDown, kStill,  kSleep, kBonus,
                                 kFaceRight, kFaceUp, kFaceLeft, kFaceDown})) {}

Push::Kind Push::foresee(const Board& board, const Terrain& terrain, Slot walker, Action action) {
  action_ = action;
  walker_ = {walker, board[walker].facing, board[walker].cell};
  row_.clear();
  Name mover = board[walker].noun();
  // Alone in an empty cell, a unit can meet only itself.
  if (terrain.meeting(mover, kEmpty) == Meeting::kUnknown) return Kind::kUnknown;
  for (Cell cell = grid_.next(action.from, action.way());; cell = grid_.next(cell, action.way())) {
    if (grid_.is_edge(cell)) return Kind::kBlocked;
    Slot pushed = kNoSlot;
    bool is_stopped = false;
    for (const Slot slot : board.at(cell)) {
      if (slot == walker) continue;
      const Meeting meeting = terrain.meeting(mover, board[slot].noun());
      if (meeting == Meeting::kUnknown) return Kind::kUnknown;
      if (meeting == Meeting::kPushes && std::exchange(pushed, slot) != kNoSlot) {
        return Kind::kUnknown;
      }
      is_stopped |= meeting == Meeting::kStops;
    }
    if (is_stopped) return Kind::kBlocked;
    if (pushed == kNoSlot) return terrain.has_settled_units(board) ? Kind::kUnknown : Kind::kPlain;
    row_.push_back({pushed, board[pushed].facing, cell});
    mover = board[pushed].noun();
  }
}

bool Push::make(Board& board) {
  if (may_be_read(board)) return false;
  const Direction way = action_.way();
  board.text_changed = true;  // Spares the board its own, coarser test.
  for (auto moved = row_.rbegin(); moved != row_.rend(); ++moved) {
    put(board, moved->slot, grid_.next(moved->cell, way));
    if (facings_.matter_for(board[moved->slot])) board.face(moved->slot, way);
  }
  put(board, walker_.slot, grid_.next(action_.from, way));
  board.text_changed = false;
  if (!may_be_read(board)) return true;
  take_back(board);
  return false;
}

void Push::take_back(Board& board) {
  const auto restore = [&](const Moved& moved) {
    put(board, moved.slot, moved.cell);
    board.face(moved.slot, moved.facing);
  };
  board.text_changed = true;
  restore(walker_);
  std::for_each(row_.begin(), row_.end(), restore);
  board.text_changed = false;
}

bool Push::may_be_read(const Board& board) const {
  return std::any_of(row_.begin(), row_.end(), [&](const Moved& moved) {
    return board[moved.slot].is(kReadable) && words_.may_be_read(board, moved.slot);
  });
}

}  // namespace puzzlehand::baba
