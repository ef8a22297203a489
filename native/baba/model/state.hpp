// A position: everything that later turns depend on, and no undo history.
#pragma once

#include <memory>

#include "baba/model/board.hpp"
#include "baba/model/notes.hpp"
#include "common/board_hash.hpp"

namespace puzzlehand::baba {

class Level;
class RuleSet;

// The arrows have the numbers of their directions.
enum class Input : std::uint8_t {
  kRight,
  kUp,
  kLeft,
  kDown,
  kWait,
  kRight2,
  kUp2,
  kLeft2,
  kDown2,
};
constexpr int kInputCount = 9;

enum class Outcome : std::uint8_t { kNone, kWin, kTransform, kEnd, kDone };
enum class Destruction : std::uint8_t { kNone, kInfiniteLoop, kTooComplex, kByRule };

// Thrown inside a turn that runs into one of the game's limits; the turn catches it.
struct LimitReached {
  Destruction reason;
};

// A counter-based generator: the same numbers on every platform.
struct Dice {
  std::uint64_t seed = 0;
  std::uint64_t draws = 0;

  // From 0 to `choices` - 1. A single choice is no draw.
  unsigned roll(std::size_t choices) {
    if (choices < 2) return 0;
    return static_cast<unsigned>(mix(mix(seed) + ++draws * 0x9E3779B97F4A7C15ULL) % choices);
  }
};

// Copying one is three flat copies; assigning over a state of the same level allocates nothing.
// Its level must outlive it.
struct State {
  const Level* level = nullptr;
  Board board;
  std::shared_ptr<const RuleSet> rules;
  Notes notes;
  Dice dice;
  Effects stale = 0;  // Properties whose stored flags predate a change in their rules.
  std::uint32_t next_id = 1;
  Direction level_facing = kDown;
  Outcome outcome = Outcome::kNone;
  Destruction destruction = Destruction::kNone;
  bool bonus = false;   // A bonus has been collected.
  bool waited = false;  // The last input was a wait.
};

}  // namespace puzzlehand::baba
