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
  std::vector<Unit> units_before;  // Kept only where something can be BACK.
  // For each unit made this turn, the kind that it was transformed from, or kNoKind.
  std::vector<Kind> forebears;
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
  }

  void set_rules(const std::shared_ptr<const RuleSet>& rules);

  // The row that holds every unit that could be touching another.
  Board::Row crowded() const { return workspace.shortcuts ? Board::kCrowded : Board::kPresent; }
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
  // Made during this turn.
  bool is_fresh(Slot slot) const { return slot >= first_fresh_; }
  Kind forebear(Slot fresh) const { return workspace.forebears[fresh - first_fresh_]; }

  // What `maker` makes of the object of a HAS, MAKE, IS or WRITE rule; kNoKind for nothing.
  Kind product(Actor maker, const Rule& rule) const;
  // A facing for something that `maker` makes.
  Direction facing_from(Actor maker);
  // The new unit takes the link and status of `maker`. `forebear` is the unit that turns into it.
  void create(Kind kind, Cell cell, Direction facing, Slot maker = kNoSlot,
              Slot forebear = kNoSlot);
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
