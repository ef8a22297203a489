// What a search is asked: where it starts, what it is after and what it may not do on the way.
#pragma once

#include <optional>
#include <vector>

#include "baba/engine.hpp"

namespace puzzlehand::baba {

// Where a row of words begins, and whether it reads rightwards or downwards.
struct Line {
  Cell first;
  Direction way;
};

// All of its parts must hold at once.
struct Goal {
  enum class Wording { kNone, kMade, kBroken, kLinedUp };

  bool pass = false;         // An outcome that passes the level.
  std::optional<Cell> cell;  // A player stands there.
  // What is wanted of `words`: that their rules are in force, that none is, or only that their
  // tiles lie in a row.
  Wording wording = Wording::kNone;
  std::vector<Name> words;
  std::vector<Line> lines;  // Where to line the words up.
  bool pinned = false;      // A rule that is made anywhere else does not count.
};

struct Scope {
  std::vector<Slot> fixed;              // Units of the start that must stay where they are.
  bool keep_control = false;            // Something is always a player.
  bool no_other_rules = false;          // Only the last turn may make a rule besides the goal's.
  std::optional<int> max_rule_changes;  // How many turns may change the active rules.
};

struct Problem {
  State start;
  Goal goal;
  Scope scope;
};

}  // namespace puzzlehand::baba
