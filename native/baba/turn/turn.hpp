// A turn in progress: the facts, and the ways in which phases change the board.
#pragma once

#include "baba/movement/buffers.hpp"
#include "baba/rules/facts.hpp"

namespace puzzlehand::baba {

// A unit that a destroyed one leaves behind.
struct Drop {
  Kind kind;
  Cell cell;
  Direction facing;
};

// What turns reuse from one to the next, so that an ordinary turn allocates nothing.
struct Workspace {
  // False takes the general path everywhere. The result is the same, which tests rely on.
  bool shortcuts = true;
  Reader reader;
  RuleCache rule_cache;
  Text text;
  MovementBuffers movement;
  std::vector<Slot> holders, victims, others;
  std::vector<Actor> actors;
  std::vector<Drop> drops;
  std::vector<std::pair<Actor, const Rule*>> products;
  std::vector<std::pair<Slot, Direction>> fallers;
  std::vector<Direction> first_falls;  // By slot: the way that it was first listed to fall.
  // These two are kept only where something can be BACK.
  std::vector<Unit> units_before;
  std::vector<Departure> departures;
  // For each unit made this turn, the one that it was transformed from, or kNoSlot.
  std::vector<Slot> forebears;
  std::vector<Slot> survivors;  // Of X IS ALL, this turn.
  std::vector<int> kind_counts;
};

class Turn : public Facts {
 public:
  // The game's limit. A level that ends a turn with this many units is too complex.
  static constexpr int kUnitLimit = 2000;

  Turn(State& position, Workspace& buffers)
      : Facts(position),
        state(position),
        board(position.board),
        workspace(buffers),
        first_fresh_(board.slots()) {
    workspace.forebears.clear();
    workspace.survivors.clear();
    workspace.first_falls.clear();
  }

  void set_rules(const std::shared_ptr<const RuleSet>& rules);

  // The row that holds every unit that could be touching another. Where it matters when POWERED is
  // first asked, no unit may be skipped.
  Board::Row crowded() const {
    return workspace.shortcuts && !rules().asks_for_power() ? Board::kCrowded : Board::kPresent;
  }
  // A stored flag can only be out of date if its rules have changed or have conditions.
  bool may_be_stale(Effects property) const {
    return ((state.stale | rules().tested()) & property) != 0 || !workspace.shortcuts;
  }
  // The holders of `effect`, in `workspace.holders`.
  const std::vector<Slot>& list(Name effect, Board::Row filter = Board::kPresent);
  // Likewise, with the empty cells that have it, in `workspace.actors`.
  const std::vector<Actor>& actors(Name effect);
  // Two different units of one cell touch if both or neither float.
  bool touches(Slot one, Slot other) const {
    return one != other && board[one].is(kFloating) == board[other].is(kFloating);
  }
  bool touches_anything(Slot slot) const;
  // Whether it has `effect` itself or touches a unit that has.
  bool is_exposed_to(Slot slot, Name effect);
  // Whether the contacts would destroy it if they came now.
  bool is_doomed(Slot slot);
  // Visits the other units that a BOOM would hit. Each further BOOM rule reaches one cell further.
  template <typename Visitor>
  void each_in_blast(Actor bomb, Visitor&& visit) {
    const int reach = count(bomb, kBoom) - 1, x = grid.x(bomb.cell), y = grid.y(bomb.cell);
    const int last_x = std::min(x + reach, grid.width() - 1);
    const int last_y = std::min(y + reach, grid.height() - 1);
    for (int column = std::max(x - reach, 0); column <= last_x; ++column) {
      for (int row = std::max(y - reach, 0); row <= last_y && spend(1); ++row) {
        for (const Slot other : board.at(grid.cell(column, row))) {
          if (other != bomb.slot && level_with(bomb, unit(other))) visit(other);
        }
      }
    }
  }
  bool is_held(Slot slot) const {
    return state.notes.get(Notes::key(Topic::kHolder, board[slot].id)) != 0;
  }
  // Made during this turn.
  bool is_fresh(Slot slot) const { return slot >= first_fresh_; }
  Slot forebear(Slot fresh) const { return workspace.forebears[fresh - first_fresh_]; }

  // What `maker` makes of the object of a HAS, MAKE, IS or WRITE rule; kNoKind for nothing.
  Kind product(Actor maker, const Rule& rule) const;
  // A facing for something that `maker` makes.
  Direction facing_from(Actor maker);
  // The new unit takes the link and status of `maker`. `forebear` is the unit that turns into it,
  // and `origin` what it reverts to, if not what the forebear would.
  Slot create(Kind kind, Cell cell, Direction facing, Slot maker = kNoSlot, Slot forebear = kNoSlot,
              Kind origin = kNoKind);
  // Removes it and leaves what it HAS.
  void destroy(Actor who);
  void drop_belongings(Actor who);

  void finish(Outcome outcome);
  void collect_bonus();
  // The level is wiped when the turn ends.
  void destroy_level(Destruction reason);

  State& state;
  Board& board;
  Workspace& workspace;
  Direction level_dragged = kNoDirection;  // By a mover at the edge, where LEVEL is PUSH or PULL.
  int parses = 0;
  bool wipe_pending = false;

 private:
  Slot first_fresh_;
};

}  // namespace puzzlehand::baba
