// BACK: a unit retraces its own history, one recorded turn for each turn that it stays BACK.
#include "baba/turn/phases.hpp"

namespace puzzlehand::baba {
namespace {

bool keeps_history(const Turn& turn) { return turn.level.vocabulary.has_word(kBack); }

std::uint32_t clock_of(const Turn& turn) { return turn.state.notes.get(Notes::key(Topic::kClock)); }

// A birth note is never 0, which would mean that there is none.
std::uint32_t birth_note(Kind forebear) { return forebear + 1U; }

void note_who_is_back(Turn& turn) {
  Notes& notes = turn.state.notes;
  turn.board.each(Board::kPresent, [&](Slot slot) {
    const Notes::Key since = Notes::key(Topic::kBackSince, turn.board[slot].id);
    if (!turn.has(slot, kBack)) {
      notes.set(since, 0);
    } else if (notes.get(since) == 0) {
      notes.set(since, clock_of(turn) + 2);
    }
  });
}

void retrace(Turn& turn, Slot slot, std::uint32_t past) {
  const Notes& notes = turn.state.notes;
  const Unit unit = turn.board[slot];
  if (const std::uint32_t birth = notes.get(Notes::key(Topic::kBirth, unit.id, past))) {
    const Kind forebear = static_cast<Kind>(birth - 1);
    if (forebear != kNoKind) turn.create(forebear, unit.cell, unit.facing, slot, slot);
    turn.board.remove(slot);
  } else if (const std::uint32_t print = notes.get(Notes::key(Topic::kFootprint, unit.id, past))) {
    turn.board.move(slot, print >> 2);
    turn.board.face(slot, print & 3);
  }
}

}  // namespace

void remember_start_of_turn(Turn& turn) {
  if (!keeps_history(turn)) return;
  auto& before = turn.workspace.units_before;
  before.clear();
  for (Slot slot = 0; slot < turn.board.slots(); ++slot) before.push_back(turn.board[slot]);
}

void go_back(Turn& turn) {
  if (!turn.rules().gives(effects(kBack))) return;
  const std::uint32_t now = clock_of(turn) + 1;
  for (const Slot slot : turn.list(kBack)) {
    const std::uint32_t since =
        turn.state.notes.get(Notes::key(Topic::kBackSince, turn.board[slot].id));
    if (2 * since <= now || turn.board[slot].is(kRemoved)) continue;
    turn.board.changed = true;
    if (since < now) {
      retrace(turn, slot, 2 * since - now);
    } else {  // The first turn that it takes back is this one.
      turn.board.move(slot, turn.workspace.units_before[slot].cell);
      turn.board.face(slot, turn.workspace.units_before[slot].facing);
    }
  }
}

void record_footprints(Turn& turn) {
  if (!keeps_history(turn) || !turn.board.changed) return;
  note_who_is_back(turn);
  Notes& notes = turn.state.notes;
  const std::uint32_t now = clock_of(turn) + 1;
  notes.set(Notes::key(Topic::kClock), now);
  turn.board.each(Board::kAltered, [&](Slot slot) {
    const Unit& unit = turn.board[slot];
    if (turn.is_fresh(slot)) {
      return notes.set(Notes::key(Topic::kBirth, unit.id, now), birth_note(turn.forebear(slot)));
    }
    const Unit& before = turn.workspace.units_before[slot];
    if (before.cell == unit.cell && before.facing == unit.facing) return;
    notes.set(Notes::key(Topic::kFootprint, unit.id, now), before.cell << 2 | before.facing);
  });
}

}  // namespace puzzlehand::baba
