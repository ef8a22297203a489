// What a set of rules makes of the board for a lone walker.
#pragma once

#include "baba/engine.hpp"

namespace puzzlehand::baba {

// A cell is the worst of what its units are.
enum class Ground : std::uint8_t {
  kFloor,     // Stepping onto it or off it does nothing else.
  kWall,      // A step against it does nothing at all.
  kEventful,  // Only the engine can say.
};

// Everything here errs towards the engine: a word that is not known to be harmless makes its
// subject eventful, or the whole board restless.
class Terrain {
 public:
  explicit Terrain(const State& state);

  // The one unit that is YOU, if nothing on the board can tell which floor cell it stands on or
  // which way it faces. Otherwise kNoSlot.
  Slot lone_walker(const Board& board) const;
  // `grounds` is indexed by noun.
  void classify(Name walker, std::vector<Ground>& grounds) const;
  bool is_fragile(Name walker) const { return rules_->may(walker, effects(kWeak)); }
  const std::vector<Name>& pulled() const { return pulled_; }

 private:
  void note_conditions(Name subject, const Conditions& conditions);
  Ground ground_of(Name noun, Name walker) const;
  bool is_tested(Name noun) const;

  std::shared_ptr<const RuleSet> rules_;
  Name noun_end_;
  bool is_restless_;  // Whatever is on the board.
  std::vector<Name> players_, restless_, carriers_, pulled_;
  std::vector<Name> tested_;  // Subjects of conditions that look only at their own cell.
};

}  // namespace puzzlehand::baba
