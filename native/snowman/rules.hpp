// What one key press does. The simulator and the searches both play by this function.
#pragma once

#include <cstdint>

namespace puzzlehand::snowman {

// A cell is wall, snow, or grass under a pile: a set of ball sizes, the bigger ones lower.
using Cell = std::uint8_t;
constexpr Cell kGrass = 0;
constexpr Cell kSmall = 1;
constexpr Cell kMedium = 2;
constexpr Cell kLarge = 4;
constexpr Cell kSnowman = kSmall | kMedium | kLarge;
constexpr Cell kSnow = 8;
constexpr Cell kWall = 16;

constexpr Cell pile(Cell cell) { return cell & kSnowman; }
constexpr Cell top_ball(Cell cell) { return pile(cell) & -pile(cell); }
constexpr Cell grown(Cell ball) { return ball == kSmall ? kMedium : kLarge; }
constexpr bool is_walkable(Cell cell) { return cell == kGrass || cell == kSnow; }
// Nothing leaves a corner, so a pile there must be built from the bottom up.
constexpr bool lacks_a_lower_ball(Cell cell) { return cell < kLarge || cell == (kLarge | kSmall); }

enum class Effect : std::uint8_t {
  kWalk,
  kRoll,
  kStack,
  kPop,
  // The rest change nothing.
  kWallAhead,
  kSnowmanAhead,
  kWallBehindBall,
  kBallDoesNotFit,
  kPopOntoBall,
  kRoomComplete,
};

constexpr bool is_blocked(Effect effect) { return effect > Effect::kPop; }
constexpr bool moves_player(Effect effect) { return effect < Effect::kPop; }

// The effect of a press, and what the cell next to the player and the one beyond then hold.
struct Press {
  Effect effect;
  Cell next;
  Cell beyond;
};

constexpr Press press(Cell next, Cell beyond) {
  if (is_walkable(next)) return {Effect::kWalk, next, beyond};
  if (next == kWall) return {Effect::kWallAhead, next, beyond};
  if (next == kSnowman) return {Effect::kSnowmanAhead, next, beyond};
  if (beyond == kWall) return {Effect::kWallBehindBall, next, beyond};

  const Cell ball = top_ball(next);
  const Cell under = next ^ ball;
  if (is_walkable(beyond)) {
    return {under ? Effect::kPop : Effect::kRoll, under, beyond == kSnow ? grown(ball) : ball};
  }
  if (under) return {Effect::kPopOntoBall, next, beyond};
  if (ball >= top_ball(beyond)) return {Effect::kBallDoesNotFit, next, beyond};
  return {Effect::kStack, kGrass, static_cast<Cell>(beyond | ball)};
}

}  // namespace puzzlehand::snowman
