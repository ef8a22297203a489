// Rules about the level itself, which touches everything that floats as it does.
#include "baba/turn/phases.hpp"

namespace puzzlehand::baba {
namespace {

constexpr Effects kLevelEffects =
    kPlayers | effects(kWin, kEnd, kBonus, kDefeat, kHot, kMelt, kWeak, kSink, kOpen, kShut, kDone,
                       kTele, kBoom, kEat);

class LevelEffects {
 public:
  explicit LevelEffects(Turn& turn) : turn_(turn), board_(turn.board) {}

  void apply(const Rule& rule) {
    switch (rule.effect()) {
      case kYou:
      case kYou2:
      case k3d:
        return act_as_player();
      case kWin:
        return finish_if(meets(kPlayers), Outcome::kWin);
      case kEnd:
        return finish_if(meets(kPlayers), Outcome::kEnd);
      case kBonus:
        if (!meets(kPlayers)) return;
        turn_.collect_bonus();
        return collapse_if(true);
      case kDefeat:
        return destroy_holders(kPlayers);
      case kHot:
        return destroy_holders(effects(kMelt));
      case kMelt:
        return collapse_if(meets(effects(kHot)));
      case kOpen:
        return collapse_if(meets(effects(kShut)));
      case kShut:
        return collapse_if(meets(effects(kOpen)));
      case kWeak:
        return collapse_if(!touched().empty());
      case kSink:
      case kBoom:
        collapse_if(rule.effect() == kBoom || !touched().empty());
        return destroy(touched());
      case kEat:
        collapse_if(rule.object.name == kLevel);
        return eat(rule.object.name);
      case kDone:
        return board_.each(Board::kPresent, [&](Slot slot) { board_.remove(slot); });
      case kTele:
        return scatter();
      default:
        return;
    }
  }

  void suffer_eaters() {
    for (const Rule* rule : turn_.rules().giving(kEat)) {
      if (rule->object.name != kLevel) continue;
      turn_.each_subject(*rule, Board::kPresent, [&](Slot slot) { collapse_if(touches(slot)); });
    }
  }

 private:
  bool touches(Slot slot) { return turn_.level_with(turn_.unit(slot), kTheLevel); }

  const std::vector<Slot>& touched() {
    std::vector<Slot>& found = turn_.workspace.victims;
    found.clear();
    board_.each(Board::kPresent, [&](Slot slot) {
      if (turn_.spend(1) && touches(slot)) found.push_back(slot);
    });
    return found;
  }

  const std::vector<Slot>& touched_holders(Effects wanted) {
    std::vector<Slot>& found = turn_.workspace.victims;
    found.clear();
    for (; wanted != 0; wanted &= wanted - 1) {
      turn_.each_holder(static_cast<Name>(lowest_bit(wanted)), Board::kPresent, [&](Slot slot) {
        if (touches(slot)) found.push_back(slot);
      });
    }
    return found;
  }

  // Whether the level, or a unit that it touches, has one of `wanted`. A rule about EMPTY counts
  // even if no cell meets it.
  bool meets(Effects wanted) {
    return turn_.among(kTheLevel, wanted) != 0 || !touched_holders(wanted).empty() ||
           (turn_.rules().may(kEmpty, wanted) &&
            turn_.level_with(empty_at(turn_.grid.cell(0, 0)), kTheLevel));
  }

  // Whether they float or not.
  void eat(Name noun) {
    std::vector<Slot>& meals = turn_.workspace.victims;
    meals.clear();
    board_.each(Board::row(noun), [&](Slot slot) { meals.push_back(slot); });
    destroy(meals);
  }

  void act_as_player() {
    collapse_if(meets(effects(kDefeat)));
    if (turn_.wipe_pending) return;
    if (!touched_holders(effects(kBonus)).empty()) turn_.collect_bonus();
    destroy(turn_.workspace.victims);
    finish_if(meets(effects(kEnd)), Outcome::kEnd);
    finish_if(meets(effects(kWin)), Outcome::kWin);
  }

  void destroy_holders(Effects wanted) {
    collapse_if(turn_.among(kTheLevel, wanted) != 0);
    destroy(touched_holders(wanted));
    turn_.each_empty(wanted, [&](Actor cell) {
      if (turn_.level_with(cell, kTheLevel) && !turn_.has(cell, kSafe)) turn_.destroy(cell);
    });
  }

  void destroy(const std::vector<Slot>& victims) {
    for (const Slot slot : victims) {
      if (!turn_.has(slot, kSafe)) turn_.destroy(turn_.unit(slot));
    }
  }

  void scatter() {
    const std::vector<Cell>& cells = turn_.grid.inside();
    for (const Slot slot : touched()) {
      if (!turn_.has(slot, kStill)) board_.move(slot, cells[turn_.dice.roll(cells.size())]);
    }
  }

  void finish_if(bool met, Outcome outcome) {
    if (met) turn_.finish(outcome);
  }

  void collapse_if(bool met) {
    if (met && !turn_.has(kTheLevel, kSafe)) turn_.destroy_level(Destruction::kByRule);
  }

  Turn& turn_;
  Board& board_;
};

// The campaign's ending needs one DONE object; other level packs need all objects DONE.
bool is_all_done(Turn& turn) {
  bool some = false, all = true;
  turn.board.each(Board::kPresent, [&](Slot slot) {
    const Name noun = turn.board[slot].noun();
    if (noun == kLevel || noun == kText) return;
    const bool done = turn.has(slot, kDone);
    some |= done;
    all &= done;
  });
  return some && (all || turn.level.campaign);
}

// In the campaign IMAGE is no object but the picture that hangs over the right of the room.
bool touches_winning_picture(Turn& turn) {
  constexpr int kPictureColumns = 15;
  if (!turn.level.campaign || !turn.rules().may(kImage, effects(kWin))) return false;
  const std::vector<Slot>& players = turn.list(kYou);
  return std::any_of(players.begin(), players.end(), [&](Slot slot) {
    return turn.grid.x(turn.board[slot].cell) >= turn.grid.width() - kPictureColumns;
  });
}

}  // namespace

void apply_level_effects(Turn& turn) {
  const RuleSet& rules = turn.rules();
  if (rules.says_all_is_done() && is_all_done(turn)) turn.finish(Outcome::kDone);
  if (touches_winning_picture(turn)) turn.finish(Outcome::kWin);
  if (rules.gives(effects(kEat))) LevelEffects(turn).suffer_eaters();
  if (!rules.may(kLevel, kLevelEffects)) return;
  for (const Rule* rule : rules.about(kLevel)) {
    if (turn.wipe_pending || turn.state.outcome != Outcome::kNone) return;
    if (turn.holds(*rule, kTheLevel)) LevelEffects(turn).apply(*rule);
  }
}

}  // namespace puzzlehand::baba
