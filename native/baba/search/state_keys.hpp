// States as keys of about ten bytes: a number for their shape and rules, which many share, and then
// the cells of the units that have moved.
#pragma once

#include <array>

#include "baba/engine.hpp"
#include "common/state_table.hpp"

namespace puzzlehand::baba {

// For one thread and one level.
class StateKeys {
 public:
  StateKeys(const Level& level, Engine& engine);

  // `label` is any number that the search wants kept with the state.
  void write(const State& state, StateKey& key, std::uint32_t label = 0);
  // Returns the label.
  std::uint32_t load(const std::uint8_t* key, State& state);
  std::uint64_t bytes() const { return shapes_.bytes() + texts_.bytes() + shape_ids_.size() * 8; }

 private:
  struct Shape {
    std::uint32_t number, cell_count;
  };
  // Ends the key of a shape.
  struct Suffix {
    StateId text;
    std::uint32_t label;
  };
  struct KnownRules {
    StateId text = kNoState;
    std::shared_ptr<const RuleSet> rules;
  };

  StateId text_of(const std::shared_ptr<const RuleSet>& rules);
  KnownRules& place_for(StateId text) { return known_rules_[mix(text) % known_rules_.size()]; }

  const Level& level_;
  Engine& engine_;
  const int cell_bits_;
  StateTable<Shape> shapes_;
  std::vector<StateId> shape_ids_;  // By their numbers.
  StateTable<char> texts_;
  std::array<KnownRules, 512> known_rules_;
  KnownRules last_;
  Packed packed_;
};

}  // namespace puzzlehand::baba
