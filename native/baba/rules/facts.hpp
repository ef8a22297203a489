// What is true of a state under its rules. Conditions are tested against the board as it stands.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <tuple>

#include "baba/rules/rule_set.hpp"

namespace puzzlehand::baba {

// Whatever a rule can be about: a unit, an empty cell or the level itself.
struct Actor {
  Cell cell;
  Slot slot;  // kNoSlot unless it is a unit.
  Name noun;

  bool is_unit() const { return slot != kNoSlot; }
  bool is_empty() const { return slot == kNoSlot && noun == kEmpty; }
  bool is_level() const { return slot == kNoSlot && noun == kLevel; }
};

constexpr Actor empty_at(Cell cell) { return {cell, kNoSlot, kEmpty}; }
constexpr Actor kTheLevel{0, kNoSlot, kLevel};

// The way from a cell to another that is that far off: vertical, if the two offsets are equal.
constexpr Direction way_towards(int dx, int dy) {
  return dx * dx > dy * dy ? (dx > 0 ? kRight : kLeft) : (dy > 0 ? kDown : kUp);
}

// Cheap to make. It rolls its own copy of the dice, so asking never changes the state.
class Facts {
 public:
  explicit Facts(const State& state)
      : level(*state.level),
        grid(level.grid),
        dice(state.dice),
        rules_(state.rules.get()),
        state_(state),
        board_(state.board) {}

  const RuleSet& rules() const { return *rules_; }
  Actor unit(Slot slot) const { return {board_[slot].cell, slot, board_[slot].noun()}; }

  bool holds(const Rule& rule, Actor who) {
    return (rule.certain && can_be_certain()) || passes(rule, who);
  }

  // Those of `wanted` that it has.
  Effects among(Actor who, Effects wanted) {
    const RuleSet::Traits& traits = rules_->traits(who.noun);
    const Effects possible = traits.possible & wanted;
    if (possible == 0) return 0;
    return (possible & ~traits.certain) == 0 && can_be_certain() ? possible
                                                                 : test_effects(who, possible);
  }
  bool has(Actor who, Name effect) { return among(who, effects(effect)) != 0; }
  bool has(Slot slot, Name effect) { return has(unit(slot), effect); }
  // How many rules give it `effect`.
  int count(Actor who, Name effect);
  // Whether a rule `who verb object` holds. It works for cosmetic properties too.
  bool does(Actor who, Name verb, Name object);

  // A unit's stored flag; for an empty cell or the level, the rule.
  bool floats(Actor who) {
    return who.is_unit() ? board_[who.slot].is(kFloating) : has(who, kFloat);
  }
  bool level_with(Actor one, Actor other) { return floats(one) == floats(other); }
  // STILL, or locked in that direction. REVERSE turns locks round too.
  bool is_stuck(Actor who, Direction way) {
    return among(who, effects(kStill, lock_against(who, way))) != 0;
  }
  Name lock_against(Actor who, Direction way) { return kLockedRight + steered(who, way); }
  // Two REVERSE rules cancel out.
  Direction steered(Actor who, Direction way) {
    return rules_->may(who.noun, effects(kReverse)) ? rotated(way, 2 * count(who, kReverse)) : way;
  }
  // kNoDirection for an empty cell that no rule turns.
  Direction facing(Actor who);
  // Whether FEAR, FOLLOW and EAT take notice of it, as a unit of the noun that they name.
  bool is_target(Slot slot, Name noun) const {
    return board_[slot].noun() == noun && !board_[slot].is(kOutOfOrder);
  }
  // POWERED keeps its first answer until this is called.
  void forget_power() { powered_ = {}; }

  // Visits the units that have `effect`, by rule order and then unit order, once for each rule.
  // `filter` is a row of the board. The visitor must not add units.
  template <typename Visitor>
  void each_holder(Name effect, Board::Row filter, Visitor&& visit) {
    if (!rules_->gives(effects(effect))) return;
    for (const Rule* rule : rules_->giving(effect)) each_subject(*rule, filter, visit);
  }

  template <typename Visitor>
  void each_subject(const Rule& rule, Board::Row filter, Visitor&& visit) {
    board_.any(Board::row(rule.subject.name), filter, [&](Slot slot) {
      if (!spend(kWorkPerUnit)) return true;
      if (holds(rule, unit(slot))) visit(slot);
      return false;
    });
  }

  template <typename Visitor>
  void each_empty_subject(const Rule& rule, Visitor&& visit) {
    if (rule.subject.name != kEmpty || !spend(10 * grid.size())) return;
    for (const Cell cell : grid.inside()) {
      if (board_.is_vacant(cell) && holds(rule, empty_at(cell))) visit(empty_at(cell));
    }
  }

  // Visits the empty cells that have one of `wanted`, column by column.
  template <typename Visitor>
  void each_empty(Effects wanted, Visitor&& visit) {
    if (!rules_->may(kEmpty, wanted) || !spend(grid.size())) return;
    for (const Cell cell : grid.inside()) {
      if (board_.is_vacant(cell) && among(empty_at(cell), wanted) != 0) visit(empty_at(cell));
    }
  }

  // Loops that odd boards could make very long report their work here, and stop on false.
  bool spend(std::size_t work) {
    work_ += work;
    if (work_ > kMaxWork) overrun_ = Destruction::kTooComplex;
    return overrun_ == Destruction::kNone;
  }

  // Not kNone once conditions have nested too deep or taken too long. From then on none holds.
  Destruction overrun() const { return overrun_; }

  const Level& level;
  const Grid& grid;
  Dice dice;

 protected:
  const RuleSet* rules_;

 private:
  static constexpr int kMaxDepth = 80;
  // Not a limit of the game: it bounds the time that any board can take.
  static constexpr std::size_t kMaxWork = 50'000'000;
  static constexpr std::size_t kWorkPerUnit = 100;

  // A unit stays broken until it is next sampled, even once the rule has gone.
  bool can_be_certain() const { return (state_.stale & effects(kBroken)) == 0; }
  Effects test_effects(Actor who, Effects wanted);
  bool passes(const Rule& rule, Actor who);
  bool is_broken(Actor who);
  bool meets_all(const Conditions& conditions, Actor who);
  bool meets(const Condition& condition, Actor who);
  bool is_lucky(Name test, Actor who);
  bool is_powered(Name power);
  bool finds_power(Name power);
  bool feels(Term property, Actor who);
  bool is_member_now(const Rule& membership);
  Condition with_members(const Condition& condition);
  Direction way_to_leader(Actor cell);
  bool is_without(const Condition& condition, Actor who);
  bool finds_all(const Condition& condition, Actor who);
  bool finds_others(const Condition& condition, Actor who);
  int count_around(Name test, Actor who, Term what, int enough);
  int count_anywhere(Actor who, Term what, int enough);
  int count_on_map(Name test, Term what) const;
  bool blocks_sight(Cell cell);
  template <typename Predicate>
  bool any_cell_around(Name test, Actor who, Predicate&& found);

  const State& state_;
  const Board& board_;
  std::size_t work_ = 0;
  Destruction overrun_ = Destruction::kNone;
  int depth_ = 0;
  std::array<const Rule*, kMaxDepth> testing_;  // A rule cannot be its own reason.
  Rules felt_;  // Those that the FEELING conditions now being tested have used up.
  std::array<std::optional<bool>, 3> powered_;
  // OFTEN and SELDOM are rolled once for each written rule and actor.
  std::map<std::tuple<std::uint32_t, Name, Slot, Cell>, bool> luck_;
};

}  // namespace puzzlehand::baba
