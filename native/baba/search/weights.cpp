#include "baba/search/weights.hpp"

namespace puzzlehand::baba {

Weights weights_of(int thread) {
  Weights weights{};
  weights.turns = {kMacros, kPhrasing, kWriting, kMacros, kPhrasing, kRoaming};
  weights.for_steps = {1, 2, 2};
  weights.for_macros = {3, 1, 3};
  weights.obstacle = 4;
  weights.cornering = 4;
  weights.loss = 2;
  weights.no_player = 4;
  weights.side_issue = 6;
  weights.no_sentence = 20;
  weights.nearness = 4;
  weights.step_freedom = 2;
  weights.macro_freedom = 6;
  weights.crowding = 2;
  weights.sameness = 3;
  weights.disorder = 2;
  if (thread % 2 == 1) {
    weights.turns = {kWriting, kWriting, kPhrasing, kWriting,
                     kRoaming, kWriting, kPhrasing, kMacros};
    weights.for_steps = {0, 4, 0};
    weights.obstacle = 1;
  }
  weights.obstacle += thread / 2 % 3 * 2;
  weights.no_sentence += thread / 2 * 3;
  return weights;
}

}  // namespace puzzlehand::baba
