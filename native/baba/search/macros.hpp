// Macros are random series of many moves, of the kinds that solutions are made of: writing a
// sentence, bringing a thing somewhere, pushing a row along.
#pragma once

#include "baba/search/macro_runner.hpp"
#include "baba/search/phrases.hpp"

namespace puzzlehand::baba {

// For one thread. The same seed gives the same macros everywhere.
class Macros {
 public:
  // Told of each position on the way that may be worth keeping, with the runner that got there.
  using Report = std::function<void(MacroRunner&)>;

  Macros(Space& space, Referee& referee, SearchBudget& budget, std::uint64_t seed, Report report);

  // Runs some macros, each from `state`. Returns a runner that has reached the goal, or null.
  const MacroRunner* run(const State& state, int count);

 private:
  static constexpr std::uint8_t kFar = 255;

  // A unit that the walker can push, and where to, were nothing else to move.
  struct Piece {
    Slot slot;
    unsigned first_ways;               // A bit for each way that it can be pushed now.
    std::vector<std::uint8_t> pushes;  // For each cell.
    std::vector<Cell> cells;           // Those that it can get to; empty until it is measured.
    // A cell and the way into it: those with another piece, and the hazards and narrow gaps.
    std::vector<Action> collisions, hazards;
  };

  void list_choices();
  void pin_the_player_rule(const std::vector<Phrases::Tiles>& sentences);
  bool is_at_hand(Cell cell);
  void note_exit(Action action);
  Piece* piece_of(Slot slot);
  const Piece& measured(Piece& piece);

  void run_one();
  bool go_for_the_win();
  void write();
  bool choose_phrase();
  std::uint8_t& tries_at(std::uint64_t intent);
  bool place_phrase();
  unsigned ways_into(Slot tile, Cell cell);
  void fetch();
  void push_more_after(Slot first, Action collision);
  void push_on(Action action, unsigned times);
  void wander();
  void report();

  unsigned below(std::size_t bound) { return dice_.roll(bound); }
  template <typename Item>
  Item& one_of(std::vector<Item>& items) {
    return items[below(items.size())];
  }

  Space& space_;
  const Level& level_;
  const Grid& grid_;
  const Report report_;
  Dice dice_;
  Phrases phrases_;
  MacroRunner base_, runner_;  // The first stays at the start.
  std::size_t reported_ = 0;   // The runner's actions at its last report.

  std::vector<Exit> exits_;
  std::vector<Action> openings_;  // The exits that are not blocked.
  std::vector<Cell> floor_;
  std::vector<Piece> pieces_;  // Only the first `piece_count_`; the rest keep their memory.
  std::size_t piece_count_ = 0;
  Phrases::Tiles tiles_;   // The words at hand.
  Phrases::Tiles pinned_;  // Those that macros leave where they are.
  // How often each intent has been tried in each setting, roughly.
  std::vector<std::uint8_t> tries_;
  std::uint64_t setting_ = 0;

  // The words to write, from `line_` on.
  Phrases::Tiles phrase_, best_phrase_;
  Line line_{};
};

}  // namespace puzzlehand::baba
