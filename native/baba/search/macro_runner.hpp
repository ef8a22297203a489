// Plays on from a state by intent: go there, push this unit to that cell. Plans are made on the
// floor as it looks; what comes of them is for the engine to say.
#pragma once

#include <functional>

#include "baba/search/referee.hpp"
#include "baba/search/space.hpp"
#include "common/search_budget.hpp"

namespace puzzlehand::baba {

// For one thread.
class MacroRunner {
 public:
  static constexpr unsigned kAnyWay = 15;
  // Told of each turn that changes the rules or the number of units.
  using OnEvent = std::function<void()>;

  MacroRunner(Space& space, Referee& referee, SearchBudget& budget, OnEvent on_event = {});

  // Steers the player that is `choice`, counted round the players.
  void begin(const State& state, std::uint32_t choice = 0);
  // Goes on from where another runner is, with none of its actions.
  void begin(const MacroRunner& other);

  State& state() { return state_; }
  const State& state() const { return state_; }
  Verdict verdict() const { return verdict_; }
  // What it has played, and in how many moves.
  const std::vector<Action>& actions() const { return actions_; }
  std::uint32_t moves() const { return moves_; }
  bool is_calm() const { return is_calm_; }
  // kNoSlot if no unit is YOU. Otherwise `walks` is drawn for it.
  Slot walker() const { return walker_; }
  Cell position() const { return state_.board[walker_].cell; }
  Walks& walks() { return walks_; }

  // Each returns false if the plan fails or play is over.
  bool press(Input input);
  // Walks to `from` and takes one step.
  bool step_from(Cell from, Direction way);
  // `last_ways` has a bit for each way that the last push may go.
  bool carry(Slot piece, Cell target, unsigned last_ways = kAnyWay);
  // Whether pushing `piece` onto a cell is likely to do no more than move it there.
  bool is_clear_for(Slot piece, Cell cell) const;

 private:
  // A piece that has been pushed onto a cell.
  struct Pushed {
    Cell cell;
    Direction way;
    std::uint32_t previous;
  };

  bool play(Action action);
  void look_around(bool is_known_at_rest);
  bool plan_pushes(Slot piece, Cell target, unsigned last_ways);

  Space& space_;
  Referee& referee_;
  SearchBudget& budget_;
  const OnEvent on_event_;
  const Grid& grid_;

  State state_;
  Verdict verdict_ = Verdict::kOpen;
  std::vector<Action> actions_;
  std::uint32_t moves_ = 0, events_ = 0, choice_ = 0;
  Slot walker_ = kNoSlot;
  bool is_calm_ = false;
  bool is_under_way_ = false;  // On a walk, whose plan is not drawn again at each step.
  Walks walks_;

  std::vector<Direction> ways_, pushes_;
  std::vector<Slot> players_;
  std::vector<Pushed> tried_;
  std::vector<std::uint32_t> nearer_, farther_;
  std::vector<std::uint8_t> arrivals_;  // For each cell, a bit for each way that it was come to.
};

}  // namespace puzzlehand::baba
