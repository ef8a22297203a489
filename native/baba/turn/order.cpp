// The order of a turn.
#include "baba/turn/phases.hpp"

namespace puzzlehand::baba {
namespace {

void check_size(const Turn& turn) {
  if (turn.board.population() >= Turn::kUnitLimit) throw LimitReached{Destruction::kTooComplex};
}

void run_phases(Turn& turn, Input input) {
  check_size(turn);
  remember_start_of_turn(turn);
  take_first_look(turn);

  sample_flags(turn);
  move_players(turn, input);
  move_others(turn);
  parse(turn);

  transform(turn);
  parse(turn);

  follow(turn);
  go_back(turn);
  teleport(turn);
  turn_riders(turn);
  move_cursors(turn, input);
  tidy(turn);
  parse(turn);

  fall(turn);
  parse(turn);

  sample_flags(turn);
  apply_directions(turn);
  const auto noted = turn.rules().transforms_level() ? turn.state.rules : nullptr;
  fall(turn);
  parse(turn);

  apply_empty_effects(turn);
  apply_level_effects(turn);
  resolve_contacts(turn);
  if (noted) transform_level(turn, *noted);
  carry_cursors(turn);

  tidy(turn);
  parse(turn);
  sample_hidden(turn);
  record_footprints(turn);
  check_size(turn);
}

void wipe(Turn& turn) {
  turn.board.each(Board::kPresent, [&](Slot slot) { turn.board.remove(slot); });
  turn.board.changed = true;
  turn.state.notes = {};
  read_rules(turn);
}

}  // namespace

void begin_level(Turn& turn) {
  turn.set_rules(turn.workspace.rule_cache.get(turn.level, turn.level.base_text()));
  try {
    parse(turn);
    sample_flags(turn);
    parse(turn);  // A BROKEN object is no WORD.
  } catch (const LimitReached&) {
    turn.board.text_changed = true;  // The first turn meets the limit again, and wipes the level.
  }
  sample_flags(turn);
  sample_hidden(turn);
  turn_level(turn);
  mount_cursors(turn);
  turn.state.dice = turn.dice;
}

void play_turn(Turn& turn, Input input) {
  turn.state.waited = input == Input::kWait;
  try {
    run_phases(turn, input);
  } catch (const LimitReached& limit) {
    turn.destroy_level(limit.reason);
  }
  if (turn.overrun() != Destruction::kNone) turn.destroy_level(turn.overrun());
  if (turn.wipe_pending) wipe(turn);
  turn.board.compact();
  turn.state.dice = turn.dice;
}

}  // namespace puzzlehand::baba
