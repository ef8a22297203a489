// What units carry with them: flags sampled from the rules, and facings set by direction words.
#include <array>

#include "baba/turn/phases.hpp"

namespace puzzlehand::baba {
namespace {

constexpr Effects kTurning = four_ways(kFaceRight) | effects(kTurn, kDeturn);

void sample_unit(Turn& turn, Slot slot, Name property, UnitFlag flag) {
  const Kind kind = turn.board[slot].kind;
  const bool by_nature = (flag == kReadable && is_tile(kind)) ||
                         (flag == kHidden && is_unseen_icon(kind, turn.board.tag(slot)));
  if (flag == kOutOfOrder) turn.board.set_flag(slot, flag, false);  // It may be its own reason.
  // A reading tests BROKEN afresh, so an object that spells its own BROKEN never settles.
  const bool has_it =
      by_nature || (turn.has(slot, property) && !(flag == kReadable && turn.has(slot, kBroken)));
  turn.board.set_flag(slot, flag, has_it);
}

// Always noun by noun, so that chance conditions are rolled in one order whoever is skipped.
void resample(Turn& turn, Name property, UnitFlag flag) {
  const bool everyone = (turn.state.stale & effects(property)) || !turn.workspace.shortcuts;
  turn.state.stale &= ~effects(property);
  if (everyone && property == kBroken) turn.state.stale |= effects(kFloat, kWord, kHide);
  for (Name noun = kFirstNoun; noun < turn.level.vocabulary.noun_end(); ++noun) {
    const RuleSet::Traits& traits = turn.rules().traits(noun);
    if (!everyone && (traits.possible & ~traits.certain & effects(property)) == 0) continue;
    turn.board.each(Board::row(noun), [&](Slot slot) { sample_unit(turn, slot, property, flag); });
  }
}

// Each direction word is a vote. A tie goes to the first leader clockwise of the present facing.
Direction elected_facing(Turn& turn, Actor who) {
  const Direction present = turn.facing(who);
  Direction winner = present;
  int most = 0;
  for (int turns = 1; turns <= 4; ++turns) {
    const Direction way = rotated(present, -turns);
    const int votes = turn.count(who, kFaceRight + way);
    if (votes > most) winner = way;
    most = std::max(most, votes);
  }
  return winner;
}

int quarter_turns(Turn& turn, Actor who) {
  return turn.count(who, kDeturn) - turn.count(who, kTurn);
}

void orient(Turn& turn, Slot slot) {
  const Actor who = turn.unit(slot);
  const Direction elected = elected_facing(turn, who);
  const int turns = quarter_turns(turn, who);
  turn.board.face(slot, elected);  // Apart, as undo records two changes that cancel out.
  turn.board.face(slot, rotated(elected, turns));
}

}  // namespace

void sample_flags(Turn& turn) {
  if (turn.may_be_stale(effects(kBroken))) resample(turn, kBroken, kOutOfOrder);
  if (turn.may_be_stale(effects(kFloat))) resample(turn, kFloat, kFloating);
}

void sample_words(Turn& turn) {
  if (turn.may_be_stale(effects(kWord))) resample(turn, kWord, kReadable);
}

void sample_hidden(Turn& turn) {
  if (turn.may_be_stale(effects(kHide))) resample(turn, kHide, kHidden);
}

void apply_directions(Turn& turn) {
  if (!turn.rules().gives(kTurning)) return;
  for (Name noun = kFirstNoun; noun < turn.level.vocabulary.noun_end(); ++noun) {
    if (!turn.rules().may(noun, kTurning)) continue;
    turn.board.each(Board::row(noun), [&](Slot slot) { orient(turn, slot); });
  }
  const Direction before = turn.state.level_facing;
  turn.state.level_facing =
      rotated(elected_facing(turn, kTheLevel), quarter_turns(turn, kTheLevel));
  turn.board.changed |= turn.state.level_facing != before;
}

void turn_level(Turn& turn) { turn.state.level_facing = elected_facing(turn, kTheLevel); }

void settle_newcomer(Turn& turn, Slot slot) {
  const Name noun = turn.board[slot].noun();
  if (!turn.rules().may(noun, kTurning | effects(kBroken, kFloat, kWord, kHide))) return;
  sample_unit(turn, slot, kBroken, kOutOfOrder);
  sample_unit(turn, slot, kFloat, kFloating);
  turn.state.stale |= turn.rules().traits(noun).possible & effects(kWord, kHide);
  if (turn.rules().may(noun, kTurning)) orient(turn, slot);
}

}  // namespace puzzlehand::baba
