// What units do to those that they touch. Each step marks its victims, then destroys them.
#include "baba/turn/phases.hpp"

namespace puzzlehand::baba {
namespace {

class Contacts {
 public:
  explicit Contacts(Turn& turn)
      : turn_(turn), board_(turn.board), victims_(turn.workspace.victims) {
    victims_.clear();
    unmark_all();
  }

  void resolve() {
    if (given(kDone)) vanish_done();
    if (given(kMore)) spread_more(turn_);
    if (turn_.level.vocabulary.has_word(kHold)) hold(turn_);
    if (given(kSink)) sink();
    if (given(kBoom)) explode();
    if (given(kWeak)) break_weak();
    if (given(kMelt) && given(kHot)) melt();
    if (given(kDefeat)) defeat();
    if (given(kShut) && given(kOpen)) unlock();
    if (given(kEat)) eat();
    if (given(kMake)) make_units(turn_);
    if (turn_.rules().gives(kGoals)) reach_goals();
    if (!board_.none(Board::kOutside)) clear_border();
  }

 private:
  static constexpr Effects kGoals = effects(kBonus, kEnd, kWin);

  bool given(Name effect) const { return turn_.rules().gives(effects(effect)); }
  Board::Occupants around(Slot slot) const { return board_.at(board_[slot].cell); }

  // Visits the holders of `effect` that could be meeting one of `partners`: those that share their
  // cell, and those that may be their own partner.
  template <typename Visitor>
  void each_meeting(Name effect, Effects partners, Visitor&& visit) {
    for (const Rule* rule : turn_.rules().giving(effect)) {
      const bool own_partner = turn_.rules().may(rule->subject.name, partners);
      turn_.each_subject(*rule, own_partner ? Board::kPresent : turn_.crowded(), visit);
    }
  }

  template <typename Visitor>
  void each_player(Effects partners, Visitor&& visit) {
    for (const Name player : {kYou, kYou2, k3d}) each_meeting(player, partners, visit);
  }

  void unmark_all() { stamp_ = turn_.workspace.movement.new_stamp(); }
  bool is_marked(Slot slot) { return turn_.workspace.movement.of_unit(slot).listed == stamp_; }

  void mark(Slot slot) {
    if (is_marked(slot) || turn_.has(slot, kSafe)) return;
    turn_.workspace.movement.of_unit(slot).listed = stamp_;
    victims_.push_back(slot);
  }

  void destroy_one_by_one() {
    if (victims_.empty()) return;
    for (const Slot slot : victims_) turn_.destroy(turn_.unit(slot));
    victims_.clear();
    unmark_all();
  }

  // In the WEAK, MELT and EAT steps a unit drops what it HAS each time that it is hit, and goes
  // when the step ends.
  void hit(Slot slot) {
    if (turn_.has(slot, kSafe)) return;
    turn_.drop_belongings(turn_.unit(slot));
    mark(slot);
  }

  void remove_hit() {
    for (const Slot slot : victims_) board_.remove(slot);
    destroy_one_by_one();
  }

  // The same holders as a list, for steps that add units as they go.
  const std::vector<Slot>& list_meeting(Name effect, Effects partners) {
    std::vector<Slot>& found = turn_.workspace.holders;
    found.clear();
    each_meeting(effect, partners, [&](Slot slot) { found.push_back(slot); });
    return found;
  }

  // The first unit of a rule's subject that `slot` touches or is, or kNoSlot.
  Slot partner(Slot slot, const Rule& rule) {
    for (const Slot other : around(slot)) {
      if (turn_.spend(1) && board_[other].noun() == rule.subject.name &&
          (other == slot || turn_.touches(slot, other)) && turn_.holds(rule, turn_.unit(other))) {
        return other;
      }
    }
    return kNoSlot;
  }

  void vanish_done() {
    for (const Slot slot : turn_.list(kDone)) board_.remove(slot);
  }

  void sink() {
    each_meeting(kSink, 0, [&](Slot water) {
      if (is_marked(water)) return;
      bool filled = false;
      for (const Slot other : around(water)) {
        if (!turn_.touches(water, other) || is_marked(other)) continue;
        mark(other);
        filled = true;
      }
      if (filled) mark(water);
    });
    destroy_one_by_one();
  }

  void explode() {
    for (const Slot bomb : turn_.list(kBoom)) {
      turn_.each_in_blast(turn_.unit(bomb), [&](Slot other) { mark(other); });
      mark(bomb);
    }
    destroy_one_by_one();
  }

  void break_weak() {
    for (const Slot slot : list_meeting(kWeak, 0)) {
      const bool just_made = turn_.is_fresh(slot) && turn_.forebear(slot) == kNoSlot;
      if (!just_made && turn_.touches_anything(slot)) hit(slot);
    }
    remove_hit();
  }

  void melt() {
    std::vector<Slot>& molten = turn_.workspace.holders;
    molten.clear();
    each_meeting(kMelt, effects(kHot), [&](Slot slot) {
      for (const Rule* rule : turn_.rules().giving(kHot)) {
        if (partner(slot, *rule) != kNoSlot && turn_.spend(100)) molten.push_back(slot);
      }
    });
    for (const Slot slot : molten) hit(slot);
    remove_hit();
  }

  void defeat() {
    each_player(effects(kDefeat), [&](Slot player) {
      for (const Slot other : around(player)) {
        if ((other != player && !turn_.touches(player, other)) || !turn_.has(other, kDefeat))
          continue;
        if (other == player || !turn_.has(other, kWeak) || turn_.has(other, kSafe)) mark(player);
      }
    });
    destroy_one_by_one();
  }

  // For each OPEN rule, a door takes the first key of that rule, even one that is already spent.
  void unlock() {
    each_meeting(kShut, effects(kOpen), [&](Slot door) {
      for (const Rule* rule : turn_.rules().giving(kOpen)) {
        const Slot key = partner(door, *rule);
        if (key == kNoSlot) continue;
        mark(door);
        mark(key);
      }
    });
    destroy_one_by_one();
  }

  void eat() {
    std::vector<Slot>& meals = turn_.workspace.holders;
    meals.clear();
    for (const Rule* rule : turn_.rules().giving(kEat)) {
      turn_.each_subject(*rule, turn_.crowded(), [&](Slot eater) {
        for (const Slot meal : around(eater)) {
          if (!turn_.is_target(meal, rule->object.name) || !turn_.touches(eater, meal)) continue;
          if (turn_.spend(100)) meals.push_back(meal);
        }
      });
    }
    for (const Slot meal : meals) hit(meal);
    remove_hit();
  }

  void reach_goals() {
    each_player(kGoals, [&](Slot player) {
      for (const Slot other : around(player)) {
        if (other != player && !turn_.touches(player, other)) continue;
        const Effects goal = turn_.among(turn_.unit(other), kGoals | effects(kDone));
        if (goal & effects(kBonus)) {
          turn_.collect_bonus();
          mark(other);
        }
        if (goal & effects(kEnd)) turn_.finish(Outcome::kEnd);
        if ((goal & effects(kWin, kEnd, kDone)) == effects(kWin)) turn_.finish(Outcome::kWin);
      }
    });
    destroy_one_by_one();
  }

  // Only a PHANTOM can get there.
  void clear_border() {
    board_.each(Board::kOutside, [&](Slot slot) { board_.remove(slot); });
  }

  Turn& turn_;
  Board& board_;
  std::vector<Slot>& victims_;
  Stamp stamp_ = 0;
};

}  // namespace

void resolve_contacts(Turn& turn) { Contacts(turn).resolve(); }

}  // namespace puzzlehand::baba
