// The Baba Is You engine, as search and batch stepping use it.
//
//   const Level level(spec);              // Immutable: share it between threads.
//   Engine engine;                        // Buffers and caches: one for each thread.
//   State state = level.start(seed);      // Copy it freely; it has no undo history.
//   engine.step(state, Input::kRight);
//
//   state.outcome, state.destruction      // How it stands.
//   state.board[slot], state.board.at(cell), state.board.each(Board::row(noun), visit)
//   Facts(state).has(slot, kYou)          // Properties, with conditions tested.
//   state.rules->identity()               // Equal for equal sets of written rules.
//   state.rules->traits(noun)             // What a noun certainly or possibly is.
//   state_hash(state), pack(state, bytes), engine.unpack(level, bytes, state)
#pragma once

#include <string>
#include <vector>

#include "baba/turn/turn.hpp"

namespace puzzlehand::baba {

class Engine {
 public:
  // Without `shortcuts` it re-reads the text at every parse, tests every rule and looks at every
  // unit. The play is the same.
  explicit Engine(bool shortcuts = true) { workspace_.shortcuts = shortcuts; }

  // Plays one turn, unless there is an outcome already. Returns whether anything changed, which is
  // when the game records a turn for undo. Slots of units made during play may be renumbered.
  bool step(State& state, Input input);

  // Restores what `pack` wrote for a state of `level`, and returns the end of those bytes.
  const std::uint8_t* unpack(const Level& level, const std::uint8_t* bytes, State& state);

  // The players' units that would fail to step.
  std::vector<Blockage> explain(State state, Input input);

  // For each written rule of the state, the units that spell it.
  std::vector<std::vector<Slot>> spellers(const State& state);

  // Reads the rules of a newly loaded board. Level does this.
  void begin(State& state);

 private:
  Workspace workspace_;
};

// After the outcome kTransform, what the level became, in rule order. Nothing if it reverted.
std::vector<Kind> level_products(const State& state);

// These four cost time by the number of units that have changed since the level's start.

// Appends the state's differences from the start: about four bytes for each such unit. Equal bytes
// mean equal play from there on. Units made during play get new ids unless a word needs theirs.
void pack(const State& state, std::vector<std::uint8_t>& bytes);

// A hash of what `pack` writes: units in their order, flags, notes, dice and outcome.
std::uint64_t state_hash(const State& state);

// Like it, but blind to unit order, so that two rocks that have changed places are no new
// position. Order decides ties between movers, so equal positions can, rarely, play differently.
std::uint64_t position_hash(const State& state);

// The hash of common/board_hash.hpp: names, cells and facings alone.
std::uint64_t board_hash(const State& state);

}  // namespace puzzlehand::baba
