// A rule in the form that turns use: NOT, ALL, MIMIC and most of GROUP are worked out.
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
  bool names_group = false;  // Who is in a group is worked out when the condition is tested.

  void add_need(Term what, int count = 1) {
    for (Need& need : needs) {
      if (need.what == what) {
        need.count += count;
        return;
      }
    }
    needs.push_back({what, count});
  }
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
