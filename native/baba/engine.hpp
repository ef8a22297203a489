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
//   state_hash(state), pack(state, packed), engine.unpack(level, packed, state)
#pragma once

#include <string>
#include <vector>

#include "baba/turn/turn.hpp"

namespace puzzlehand::baba {

// A state's differences from its level's start. Equal ones play alike from there on.
struct Packed {
  std::vector<std::uint8_t> shape;  // All but the cells, which makes it the same for many states.
  std::vector<Cell> cells;          // Of the units that differ.

  bool operator==(const Packed& other) const {
    return shape == other.shape && cells == other.cells;
  }
};

class Engine {
 public:
  // Without `shortcuts` it re-reads the text at every parse, tests every rule and looks at every
  // unit. The play is the same.
  explicit Engine(bool shortcuts = true) { workspace_.shortcuts = shortcuts; }

  // Plays one turn, unless there is an outcome already. Returns whether anything changed, which is
  // when the game records a turn for undo. Slots of units made during play may be renumbered.
  bool step(State& state, Input input);

  // Restores a state of `level`. Given the rules that it had, its text need not be read.
  void unpack(const Level& level, const Packed& packed, State& state,
              const std::shared_ptr<const RuleSet>& known_rules = nullptr);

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

// Units made during play get new ids unless a word needs theirs.
void pack(const State& state, Packed& packed);

// A hash of what `pack` writes: units in their order, flags, notes, dice and outcome.
std::uint64_t state_hash(const State& state);

// Like it, but blind to unit order, so that two rocks that have changed places are no new
// position. Order decides ties between movers, so equal positions can, rarely, play differently.
std::uint64_t position_hash(const State& state);

// The hash of common/board_hash.hpp: names, cells and facings alone.
std::uint64_t board_hash(const State& state);

}  // namespace puzzlehand::baba
