// What a game's history is made of: turns, and the traces that an undo leaves behind.
#pragma once

#include <vector>

#include "baba/engine.hpp"

namespace puzzlehand::baba {

// One number, so that a history is easy to store. That of a turn is its input.
class Event {
 public:
  enum Type : std::uint32_t {
    kTurn,
    kSendLast,   // The unit with this id goes to the end of the unit order.
    kLearnNoun,  // This noun is among those that ALL stands for.
  };

  Event() = default;
  explicit Event(std::uint32_t number) : number_(number) {}
  Event(Type type, std::uint32_t value) : number_(type << kValueBits | value) {}

  std::uint32_t number() const { return number_; }
  std::uint32_t type() const { return number_ >> kValueBits; }
  std::uint32_t value() const { return number_ & ((1U << kValueBits) - 1); }

 private:
  static constexpr unsigned kValueBits = 30;
  std::uint32_t number_ = 0;
};

// Returns whether undo records it. Throws std::invalid_argument if it cannot happen in this state.
bool apply(Engine& engine, State& state, Event event);

// The game's undo is not exact: what it brings back goes last in unit order, the most recently
// removed first, and spelled nouns stay known. These events do that to `before`, the state that
// `input` was played on, when it is undone from `after`.
std::vector<Event> traces_of_undo(Engine& engine, const State& before, Input input,
                                  const State& after);

}  // namespace puzzlehand::baba
