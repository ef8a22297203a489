// What an empty cell does to itself when it has two properties that meet.
#include "baba/turn/phases.hpp"

namespace puzzlehand::baba {
namespace {

constexpr Effects kSelfMeeting =
    kPlayers | effects(kOpen, kShut, kHot, kMelt, kDefeat, kWin, kEnd, kBonus, kBoom, kSafe);

bool has_all(Effects own, Effects wanted) { return (own & wanted) == wanted; }

bool destroys_itself(Effects own) {
  return has_all(own, effects(kOpen, kShut)) || has_all(own, effects(kHot, kMelt)) ||
         (own & effects(kBoom)) || ((own & kPlayers) && (own & effects(kDefeat, kBonus)));
}

bool finishes(Effects own) { return (own & kPlayers) && (own & effects(kWin, kEnd)); }

}  // namespace

void apply_empty_effects(Turn& turn) {
  const Effects possible = turn.rules().traits(kEmpty).possible;
  if (possible == 0 || !(destroys_itself(possible) || finishes(possible))) return;
  std::vector<Slot>& blasted = turn.workspace.victims;
  blasted.clear();
  turn.each_empty(kSelfMeeting, [&](Actor cell) {
    const Effects own = turn.among(cell, kSelfMeeting);
    if (own & effects(kBoom)) {
      turn.each_in_blast(cell, [&](Slot slot) {
        if (turn.spend(10) && !turn.has(slot, kSafe)) blasted.push_back(slot);
      });
    }
    if (destroys_itself(own) && !(own & effects(kSafe))) {
      if ((own & kPlayers) && (own & effects(kBonus))) turn.collect_bonus();
      turn.destroy(cell);
    } else if (finishes(own)) {
      turn.finish(own & effects(kEnd) ? Outcome::kEnd : Outcome::kWin);
    }
  });
  for (const Slot slot : blasted) turn.destroy(turn.unit(slot));
}

}  // namespace puzzlehand::baba
