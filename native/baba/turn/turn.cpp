#include "baba/turn/turn.hpp"

#include "baba/turn/phases.hpp"

namespace puzzlehand::baba {
namespace {

// Transforms make units before they remove any, so the game's limit may be passed for a moment.
constexpr int kPassingUnitLimit = 3 * Turn::kUnitLimit;
constexpr Slot kSlotLimit = 60000;

// Becoming an icon is what opens a secret level.
MapTag handed_on(const Board& board, Slot maker, Kind product) {
  MapTag tag = board.tag(maker);
  if (product == object_kind(kLevel) && board[maker].kind != product) {
    tag.status = std::max(tag.status, tag.link != 0 ? Status::kOpen : Status::kLocked);
  }
  return tag;
}

}  // namespace

void Turn::set_rules(const std::shared_ptr<const RuleSet>& rules) {
  if (rules_ == nullptr) state.stale = ~Effects{0};
  for (Name noun = kFirstNoun; rules_ != nullptr && noun < level.vocabulary.noun_end(); ++noun) {
    const RuleSet::Traits &before = rules_->traits(noun), &after = rules->traits(noun);
    state.stale |= (before.certain ^ after.certain) | (before.possible ^ after.possible);
  }
  state.rules = rules;
  rules_ = rules.get();
}

const std::vector<Slot>& Turn::list(Name effect, Board::Row filter) {
  workspace.holders.clear();
  each_holder(effect, filter, [&](Slot slot) { workspace.holders.push_back(slot); });
  return workspace.holders;
}

const std::vector<Actor>& Turn::actors(Name effect) {
  std::vector<Actor>& found = workspace.actors;
  found.clear();
  bool has_cells = false;  // The game takes its empty cells from the first rule that has any.
  for (const Rule* rule : rules().giving(effect)) {
    each_subject(*rule, Board::kPresent, [&](Slot slot) { found.push_back(unit(slot)); });
    if (has_cells) continue;
    each_empty_subject(*rule, [&](Actor cell) {
      found.push_back(cell);
      has_cells = true;
    });
  }
  return found;
}

bool Turn::touches_anything(Slot slot) const {
  for (const Slot other : board.at(board[slot].cell)) {
    if (touches(slot, other)) return true;
  }
  return false;
}

bool Turn::is_exposed_to(Slot slot, Name effect) {
  for (const Slot other : board.at(board[slot].cell)) {
    if ((other == slot || touches(slot, other)) && has(other, effect)) return true;
  }
  return false;
}

bool Turn::is_doomed(Slot slot) {
  const Actor who = unit(slot);
  const Effects own = among(who, kPlayers | effects(kSafe, kWeak, kMelt, kOpen, kShut));
  if (own & effects(kSafe)) return false;
  for (const Slot other : board.at(who.cell)) {
    if (touches(slot, other) && ((own & effects(kWeak)) || has(other, kSink))) return true;
    if (other != slot && rules().gives(effects(kEat)) && does(unit(other), kEat, who.noun)) {
      return true;
    }
  }
  return ((own & kPlayers) && is_exposed_to(slot, kDefeat)) ||
         ((own & effects(kMelt)) && is_exposed_to(slot, kHot)) ||
         ((own & effects(kOpen)) && is_exposed_to(slot, kShut)) ||
         ((own & effects(kShut)) && is_exposed_to(slot, kOpen));
}

Kind Turn::product(Actor maker, const Rule& rule) const {
  const Name object = rule.object.name;
  if (rule.verb == kWrite) return level.vocabulary[object].tile;
  return object == kText ? level.vocabulary[maker.noun].tile : level.vocabulary[object].object;
}

Direction Turn::facing_from(Actor maker) {
  const Direction way = facing(maker);
  return way == kNoDirection ? static_cast<Direction>(dice.roll(4)) : way;
}

Slot Turn::create(Kind kind, Cell cell, Direction facing, Slot maker, Slot forebear, Kind origin) {
  if (board.population() >= kPassingUnitLimit || board.slots() >= kSlotLimit) {
    throw LimitReached{Destruction::kTooComplex};
  }
  Unit unit{state.next_id++, cell, kind, kind, kNoSlot, facing};
  if (is_tile(kind)) unit.flags |= kReadable;
  // Without REVERT a unit's past must not tell states apart.
  if (origin == kNoKind && forebear != kNoSlot) origin = board[forebear].origin;
  if (origin != kNoKind && level.vocabulary.has_word(kRevert)) unit.origin = origin;
  const MapTag tag = maker == kNoSlot ? MapTag{} : handed_on(board, maker, kind);
  if (is_unseen_icon(kind, tag)) unit.flags |= kHidden;
  workspace.forebears.push_back(forebear);
  const Slot slot = board.add(unit, tag);
  settle_newcomer(*this, slot);
  if (rules().gives(effects(k3d))) offer_camera(*this, slot);
  return slot;
}

void Turn::destroy(Actor who) {
  if (who.is_unit() ? board[who.slot].is(kRemoved) : !board.is_empty(who.cell)) return;
  drop_belongings(who);
  if (who.is_unit()) board.remove(who.slot);
}

void Turn::drop_belongings(Actor who) {
  if (!rules().may(who.noun, effects(kHas))) return;
  workspace.drops.clear();
  for (const Rule* rule : rules().about(who.noun)) {
    if (rule->verb != kHas || !holds(*rule, who)) continue;
    const Kind kind = product(who, *rule);
    if (kind != kNoKind) workspace.drops.push_back({kind, who.cell, facing_from(who)});
  }
  for (const Drop& drop : workspace.drops) create(drop.kind, drop.cell, drop.facing, who.slot);
}

void Turn::finish(Outcome outcome) {
  if (state.outcome == Outcome::kNone) state.outcome = outcome;
  board.changed = true;
}

void Turn::collect_bonus() {
  state.bonus = true;
  board.changed = true;
}

void Turn::destroy_level(Destruction reason) {
  if (state.destruction == Destruction::kNone) state.destruction = reason;
  wipe_pending = true;
}

}  // namespace puzzlehand::baba
