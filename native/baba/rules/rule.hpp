// A rule in the form that turns use: NOT, ALL, GROUP and MIMIC are already worked out.
#pragma once

#include <vector>

#include "baba/rules/grammar.hpp"

namespace puzzlehand::baba {

// `ON ROCK AND ROCK` needs two rocks.
struct Need {
  Term what;
  int count = 1;
};

struct Condition {
  Term test;
  std::vector<Need> needs;
  bool impossible = false;  // It asks for a group that has no members.
};
using Conditions = std::vector<Condition>;

struct Rule {
  Term subject;
  Name verb = kNoName;
  Term object;
  Conditions conditions;
  // From conditional NOT rules and X IS X: it spares whoever meets all of any one of these.
  std::vector<Conditions> exceptions;
  std::uint32_t source = 0;  // The written rule that it comes from.
  bool certain = false;      // It holds for every unit of its subject, with no test.

  // kEffectCount or more if it has no bit in Effects.
  Name effect() const {
    if (object.negated) return kNoName;
    if (verb != kIs) return verb;
    return object.name < kHas ? object.name : Name{kNoName};
  }
};

}  // namespace puzzlehand::baba
