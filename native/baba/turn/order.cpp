// The order of a turn.
#include "baba/turn/phases.hpp"

namespace puzzlehand::baba {
namespace {

constexpr Effects kFalls = four_ways(kFallRight);

void check_size(const Turn& turn) {
  if (turn.board.population() >= Turn::kUnitLimit) throw LimitReached{Destruction::kTooComplex};
}

// Text that ran into a limit as the level opened wipes it, whatever the first move does.
void check_opening(const Turn& turn) {
  if (!turn.board.text_changed) return;
  const std::uint32_t reason = turn.state.notes.get(Notes::key(Topic::kOverLimit));
  if (reason != 0) throw LimitReached{static_cast<Destruction>(reason)};
}

// A few phases are skipped from here, as just calling them would slow an ordinary turn.
void run_phases(Turn& turn, Input input) {
  check_size(turn);
  check_opening(turn);
  remember_start_of_turn(turn);

  sample_flags(turn);
  move_players(turn, input);
  move_others(turn);
  parse(turn);

  if (!turn.rules().transforms().empty()) transform(turn);
  parse(turn);

  follow(turn);
  go_back(turn);
  teleport(turn);
  turn_riders(turn);
  if (turn.board.has_tags()) move_cursors(turn, input);
  tidy(turn);
  parse(turn);

  if (turn.rules().gives(kFalls)) fall(turn, false);
  parse(turn);

  sample_flags(turn);
  apply_directions(turn);
  const auto noted = turn.rules().transforms_level() ? turn.state.rules : nullptr;
  if (turn.rules().gives(kFalls)) fall(turn, true);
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
    read_until_settled(turn);
    sample_flags(turn);
    parse(turn);  // A BROKEN object is no WORD.
  } catch (const LimitReached& limit) {
    turn.board.text_changed = true;
    turn.state.notes.set(Notes::key(Topic::kOverLimit), static_cast<std::uint32_t>(limit.reason));
  }
  sample_flags(turn);
  sample_hidden(turn);
  turn_level(turn);
  follow(turn);
  mount_cursors(turn);
  turn.state.dice = turn.dice;
}

void play_turn(Turn& turn, Input input) {
  turn.state.waited = input == Input::kWait;
  turn.board.stirred = 0;
  try {
    run_phases(turn, input);
  } catch (const LimitReached& limit) {
    turn.destroy_level(limit.reason);
  }
  if (turn.overrun() != Destruction::kNone) turn.destroy_level(turn.overrun());
  if (turn.wipe_pending) wipe(turn);
  turn.board.departures = nullptr;
  turn.board.compact();
  turn.state.dice = turn.dice;
}

}  // namespace puzzlehand::baba
