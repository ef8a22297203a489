// X IS Y. Everything is decided on the board as it stands, and only then carried out.
#include "baba/turn/phases.hpp"

namespace puzzlehand::baba {
namespace {

void decide(Turn& turn, Actor who, const Rules& rules) {
  auto& products = turn.workspace.products;
  const std::size_t first = products.size();
  for (const Rule* rule : rules) {
    const bool reverts = rule->object.name == kRevert && rule->verb != kWrite;
    if (reverts && (!who.is_unit() || turn.board[who.slot].origin == turn.board[who.slot].kind)) {
      continue;
    }
    if (!turn.holds(*rule, who)) continue;
    if (reverts) products.resize(first);  // REVERT overrides the other transforms.
    products.emplace_back(who, rule);
    if (reverts) break;
  }
  if (products.size() > std::size_t{100} * Turn::kUnitLimit) {
    throw LimitReached{Destruction::kTooComplex};
  }
}

bool is_ruled_out(Turn& turn, Actor who, Name noun) {
  for (const Rule* rule : turn.rules().denials()) {
    if (rule->subject.name == who.noun && rule->object.name == noun && turn.holds(*rule, who)) {
      return true;
    }
  }
  return false;
}

// Returns whether anything was added.
bool add_one_of_each(Turn& turn, Actor who) {
  const Slot before = turn.board.slots();
  for (const Name noun : turn.rules().ordinary_nouns()) {
    const Kind kind = turn.level.vocabulary[noun].object;
    bool wanted = kind != kNoKind && noun != who.noun;
    for (const Slot slot : turn.board.at(who.cell)) wanted &= turn.board[slot].kind != kind;
    if (!wanted || is_ruled_out(turn, who, noun)) continue;
    const Kind origin = who.is_unit() ? turn.board[who.slot].origin : kNoKind;
    turn.create(kind, who.cell, turn.facing_from(who), kNoSlot, kNoSlot, origin);
  }
  return turn.board.slots() != before;
}

// What becomes of a unit that is transformed. Of several fates the last in this list wins.
enum class Fate { kUntouched, kReplaced, kSurvivesAll, kUsedUpByAll };

Fate carry_out(Turn& turn, Actor who, const Rule& rule) {
  const Name object = rule.verb == kWrite ? Name{kNoName} : rule.object.name;
  if (rule.object.negated || object == kEmpty) return Fate::kReplaced;
  if (object == kAll) {
    const bool used_up = add_one_of_each(turn, who) && (who.noun == kText || who.noun == kLevel);
    return used_up ? Fate::kUsedUpByAll : Fate::kSurvivesAll;
  }
  const Kind kind = object == kRevert ? turn.board[who.slot].origin : turn.product(who, rule);
  if (kind == kNoKind) return Fate::kUntouched;
  turn.create(kind, who.cell, turn.facing_from(who), who.slot, who.slot);
  return Fate::kReplaced;
}

}  // namespace

void transform(Turn& turn) {
  auto& products = turn.workspace.products;
  products.clear();
  for (const Rules& rules : turn.rules().transforms()) {
    const Name noun = rules.front()->subject.name;
    turn.board.each(Board::row(noun), [&](Slot slot) {
      if (!turn.is_fresh(slot)) decide(turn, turn.unit(slot), rules);
    });
    if (noun != kEmpty) continue;
    for (const Cell cell : turn.grid.inside()) {
      if (turn.board.is_vacant(cell)) decide(turn, empty_at(cell), rules);
    }
  }
  Fate fate = Fate::kUntouched;
  for (std::size_t index = 0; index < products.size(); ++index) {
    const auto [who, rule] = products[index];
    fate = std::max(fate, carry_out(turn, who, *rule));
    if (index + 1 < products.size() && products[index + 1].first.slot == who.slot) continue;
    if (who.is_unit() && fate == Fate::kSurvivesAll) {
      turn.workspace.survivors.push_back(who.slot);
    } else if (who.is_unit() && fate != Fate::kUntouched) {
      turn.board.remove(who.slot);
    }
    fate = Fate::kUntouched;
  }
}

}  // namespace puzzlehand::baba
