// X FOLLOW Y turns each X towards the nearest Y.
#include <climits>
#include <cstdlib>

#include "baba/turn/phases.hpp"

namespace puzzlehand::baba {
namespace {

class Follower {
 public:
  Follower(Turn& turn, Slot slot)
      : turn_(turn),
        slot_(slot),
        key_(Notes::key(Topic::kFollowed, turn.board[slot].id)),
        followed_(turn.state.notes.get(key_)) {}

  // Of equally near targets the last one counts.
  void consider(Slot slot) {
    const Unit &self = turn_.board[slot_], &target = turn_.board[slot];
    const int dx = turn_.grid.x(target.cell) - turn_.grid.x(self.cell);
    const int dy = turn_.grid.y(target.cell) - turn_.grid.y(self.cell);
    const int distance = std::abs(dx) + std::abs(dy);
    if (still_beside_ || distance == 0 || distance > distance_) return;
    distance_ = distance;
    way_ = way_towards(dx, dy);
    if (distance > 1) return;
    if (target.id == followed_) {
      still_beside_ = true;
      return;
    }
    // Among new neighbours it prefers the one ahead, then to its left, then to its right.
    constexpr int kPreference[] = {3, 2, 0, 1};
    const int preference = kPreference[rotated(way_, -self.facing)];
    if (preference < preference_) return;
    preference_ = preference;
    neighbour_ = target.id;
    neighbour_way_ = way_;
  }

  void face_target() {
    if (!still_beside_) {
      turn_.state.notes.set(key_, neighbour_);
      if (neighbour_ != 0) way_ = neighbour_way_;
    }
    if (way_ != kNoDirection) turn_.board.face(slot_, way_);
  }

 private:
  Turn& turn_;
  Slot slot_;
  Notes::Key key_;
  std::uint32_t followed_;
  int distance_ = INT_MAX;
  Direction way_ = kNoDirection;
  bool still_beside_ = false;
  int preference_ = 0;
  std::uint32_t neighbour_ = 0;
  Direction neighbour_way_ = kNoDirection;
};

}  // namespace

void follow(Turn& turn) {
  if (!turn.rules().gives(effects(kFollow))) return;
  for (const Slot slot : turn.list(kFollow)) {
    const Actor who = turn.unit(slot);
    Follower follower(turn, slot);
    for (const Rule* rule : turn.rules().about(who.noun)) {
      if (rule->verb != kFollow || !turn.holds(*rule, who)) continue;
      turn.board.any(Board::row(rule->object.name), [&](Slot target) {
        if (turn.is_target(target, rule->object.name)) follower.consider(target);
        return !turn.spend(1);
      });
    }
    follower.face_target();
  }
}

}  // namespace puzzlehand::baba
