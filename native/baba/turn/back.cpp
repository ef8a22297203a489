// BACK: a unit retraces its own history, one recorded turn for each turn that it stays BACK.
#include "baba/turn/phases.hpp"

namespace puzzlehand::baba {
namespace {

bool keeps_history(const Turn& turn) { return turn.level.vocabulary.has_word(kBack); }

std::uint32_t clock_of(const Turn& turn) { return turn.state.notes.get(Notes::key(Topic::kClock)); }

// Neither kind of note is ever 0, which would mean that there is none.
constexpr std::uint32_t kNoForebear = 1;
constexpr Cell kStayedPut = 1;  // No unit stands in that cell.

std::uint32_t birth_note(const Turn& turn, Slot fresh) {
  if (turn.forebear(fresh) == kNoSlot) return kNoForebear;
  const Unit& forebear = turn.board[turn.forebear(fresh)];
  return (forebear.kind + 1U) << 2 | forebear.facing;
}

// A unit's count starts even on a turn that changes nothing.
void note_who_is_back(Turn& turn) {
  Notes& notes = turn.state.notes;
  turn.board.each(Board::kPresent, [&](Slot slot) {
    const Notes::Key since = Notes::key(Topic::kBackSince, turn.board[slot].id);
    if (!turn.has(slot, kBack)) {
      notes.set(since, 0);
    } else if (notes.get(since) == 0) {
      notes.set(since, clock_of(turn) + 1 + turn.board.changed);
    }
  });
}

void retrace(Turn& turn, Slot slot, std::uint32_t past) {
  const Notes& notes = turn.state.notes;
  const Unit unit = turn.board[slot];
  if (const std::uint32_t birth = notes.get(Notes::key(Topic::kBirth, unit.id, past))) {
    if (birth != kNoForebear) {
      const auto forebear = static_cast<Kind>((birth >> 2) - 1);
      turn.board.face(turn.create(forebear, unit.cell, birth & 3, slot, slot), birth & 3);
    }
    turn.board.remove(slot);
  } else if (const std::uint32_t print = notes.get(Notes::key(Topic::kFootprint, unit.id, past))) {
    if (print >> 2 != kStayedPut) turn.board.move(slot, print >> 2);
    turn.board.face(slot, print & 3);
  }
}

}  // namespace

void remember_start_of_turn(Turn& turn) {
  if (!keeps_history(turn)) return;
  auto& before = turn.workspace.units_before;
  before.clear();
  for (Slot slot = 0; slot < turn.board.slots(); ++slot) before.push_back(turn.board[slot]);
  if (turn.board.departures) return;  // Someone else is listening, who shares the list.
  turn.workspace.departures.clear();
  turn.board.departures = &turn.workspace.departures;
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
  if (!keeps_history(turn)) return;
  note_who_is_back(turn);
  if (!turn.board.changed) return;
  std::vector<Departure>& departures = turn.workspace.departures;
  const auto by_id = [](Departure one, Departure other) { return one.id < other.id; };
  departures = *turn.board.departures;
  std::sort(departures.begin(), departures.end(), by_id);
  Notes& notes = turn.state.notes;
  const std::uint32_t now = clock_of(turn) + 1;
  notes.set(Notes::key(Topic::kClock), now);
  turn.board.each(Board::kAltered, [&](Slot slot) {
    const Unit& unit = turn.board[slot];
    if (turn.is_fresh(slot)) {
      return notes.set(Notes::key(Topic::kBirth, unit.id, now), birth_note(turn, slot));
    }
    const Unit& before = turn.workspace.units_before[slot];
    const bool moved =
        std::binary_search(departures.begin(), departures.end(), Departure{unit.id, false}, by_id);
    if (!moved && before.facing == unit.facing) return;
    notes.set(Notes::key(Topic::kFootprint, unit.id, now),
              (moved ? before.cell : kStayedPut) << 2 | before.facing);
  });
}

}  // namespace puzzlehand::baba
