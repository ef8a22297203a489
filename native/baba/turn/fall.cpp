// FALL and its sideways kin: each faller in turn drops as far as it can, until none moves.
#include "baba/movement/traffic.hpp"
#include "baba/turn/phases.hpp"

namespace puzzlehand::baba {
namespace {

constexpr int kMaxFallAttempts = 6000;

constexpr Direction kFallOrder[] = {kDown, kRight, kUp, kLeft};

// A unit that the turn's first fall has listed for one way takes no other way in the second.
bool keeps_its_way(Turn& turn, Slot slot, Direction way, bool is_second) {
  std::vector<Direction>& firsts = turn.workspace.first_falls;
  if (slot >= firsts.size()) firsts.resize(turn.board.slots(), kNoDirection);
  if (!is_second && firsts[slot] == kNoDirection) firsts[slot] = way;
  return !is_second || firsts[slot] == kNoDirection || firsts[slot] == way;
}

// Opposite falls cancel each other rule for rule.
void list_fallers(Turn& turn, bool is_second) {
  auto& fallers = turn.workspace.fallers;
  fallers.clear();
  for (const Direction way : kFallOrder) {
    for (const Direction written : {way, opposite(way)}) {
      if (written != way && !turn.rules().gives(effects(kReverse))) break;
      const Name effect = kFallRight + written, counter = kFallRight + opposite(written);
      turn.each_holder(effect, Board::kPresent, [&](Slot slot) {
        const Actor who = turn.unit(slot);
        const int against = turn.count(who, counter);
        if (turn.steered(who, written) == way && keeps_its_way(turn, slot, way, is_second) &&
            (against == 0 || against < turn.count(who, effect))) {
          fallers.emplace_back(slot, way);
        }
      });
    }
  }
}

// Returns whether anything happened.
bool drop(Turn& turn, Traffic& traffic, Slot slot, Direction way) {
  bool fell = false;
  if (turn.board[slot].is(kRemoved) || turn.is_stuck(turn.unit(slot), way)) return fell;
  while (!turn.board[slot].is(kRemoved) && traffic.fall_one_cell(turn.unit(slot), way)) fell = true;
  return fell;
}

}  // namespace

void fall(Turn& turn, bool is_second) {
  list_fallers(turn, is_second);
  Traffic traffic(turn);
  int attempts = 0;
  for (bool settled = false; !settled;) {
    settled = true;
    for (const auto& [slot, way] : turn.workspace.fallers) {
      if (++attempts >= kMaxFallAttempts) throw LimitReached{Destruction::kInfiniteLoop};
      settled &= !drop(turn, traffic, slot, way);
    }
  }
}

}  // namespace puzzlehand::baba
