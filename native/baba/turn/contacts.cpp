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
    if (given(kSink)) sink();
    if (given(kBoom)) explode();
    if (given(kWeak)) break_weak();
    if (given(kMelt) && given(kHot)) melt();
    if (given(kDefeat)) defeat();
    if (given(kShut) && given(kOpen)) unlock();
    if (given(kEat)) eat();
    if (given(kMake)) make_units(turn_);
    if (turn_.rules().gives(kGoals)) reach_goals();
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

  void destroy_together() {
    for (const Slot slot : victims_) turn_.drop_belongings(turn_.unit(slot));
    for (const Slot slot : victims_) board_.remove(slot);
    destroy_one_by_one();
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

  // Each further BOOM rule reaches one cell further.
  void explode() {
    const Grid& grid = turn_.grid;
    for (const Slot bomb : turn_.list(kBoom)) {
      const int reach = turn_.count(turn_.unit(bomb), kBoom) - 1;
      const int x = grid.x(board_[bomb].cell), y = grid.y(board_[bomb].cell);
      const int last_x = std::min(x + reach, grid.width() - 1);
      const int last_y = std::min(y + reach, grid.height() - 1);
      for (int column = std::max(x - reach, 0); column <= last_x; ++column) {
        for (int row = std::max(y - reach, 0); row <= last_y && turn_.spend(1); ++row) {
          for (const Slot other : board_.at(grid.cell(column, row))) {
            if (turn_.touches(bomb, other)) mark(other);
          }
        }
      }
      mark(bomb);
    }
    destroy_one_by_one();
  }

  void break_weak() {
    each_meeting(kWeak, 0, [&](Slot slot) {
      const bool just_made = turn_.is_fresh(slot) && turn_.forebear(slot) == kNoKind;
      if (!just_made && turn_.touches_anything(slot)) mark(slot);
    });
    destroy_together();
  }

  void melt() {
    each_meeting(kMelt, effects(kHot), [&](Slot slot) {
      if (turn_.is_exposed_to(slot, kHot)) mark(slot);
    });
    destroy_together();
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
        for (const Slot key : around(door)) {
          if (!turn_.spend(1)) return;
          if (board_[key].noun() != rule->subject.name) continue;
          if ((key != door && !turn_.touches(door, key)) || !turn_.holds(*rule, turn_.unit(key))) {
            continue;
          }
          mark(door);
          mark(key);
          break;
        }
      }
    });
    destroy_one_by_one();
  }

  void eat() {
    for (const Rule* rule : turn_.rules().giving(kEat)) {
      turn_.each_subject(*rule, turn_.crowded(), [&](Slot eater) {
        for (const Slot meal : around(eater)) {
          if (board_[meal].noun() == rule->object.name && turn_.touches(eater, meal)) mark(meal);
        }
      });
    }
    destroy_together();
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

  Turn& turn_;
  Board& board_;
  std::vector<Slot>& victims_;
  Stamp stamp_ = 0;
};

}  // namespace

void resolve_contacts(Turn& turn) { Contacts(turn).resolve(); }

}  // namespace puzzlehand::baba
