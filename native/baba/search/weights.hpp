// What the explorer's threads care about, and how much.
#pragma once

#include <cstddef>
#include <vector>

namespace puzzlehand::baba {

// The ways of looking at a state. Each is blind to something that another sees.
enum View : std::size_t {
  kWriting,   // It is nearer to some sentence than its situation has often been.
  kPhrasing,  // A unit is in a new place, for this situation, these links and this reach.
  kRoaming,   // A unit is in a new place, whatever the situation.
  kMacros,    // It is a good place to start macros from.
  kViewCount,
};

// Costs are in quarters of a doubling, and weights in quarters.
struct Weights {
  // The weights of three ranks: the stage's, the situation's, and the situation's in that stage.
  struct Ranks {
    int stage, situation, both;
  };

  std::vector<View> turns;  // The views to take the next state from, in rotation.
  Ranks for_steps, for_macros;

  int obstacle;     // The cost of each obstacle before a win,
  int cornering;    // of each cornered word,
  int loss;         // of each word that is gone,
  int no_player;    // of having no unit that is YOU,
  int side_issue;   // of a sentence that makes neither WIN nor YOU,
  int no_sentence;  // and of bringing no sentence nearer.

  int nearness;       // The weight of the pushes that a sentence still needs,
  int step_freedom;   // of each axis that a word can no longer be pushed along, in steps
  int macro_freedom;  // and in macros,
  int crowding;       // of the states that a setting has had,
  int sameness;       // of those among them with the same links and places,
  int disorder;       // and of the units that have been moved.
};

Weights weights_of(int thread);

}  // namespace puzzlehand::baba
