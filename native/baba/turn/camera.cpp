// 3D: one unit at a time has the camera. The queue for it is drawn up when the text is read.
#include "baba/turn/phases.hpp"

namespace puzzlehand::baba {
namespace {

Notes::Key place_note(std::uint32_t id) { return Notes::key(Topic::kCandidate, id); }

std::uint32_t holder_id(const Turn& turn) {
  return turn.state.notes.get(Notes::key(Topic::kCamera));
}

void give_to(Turn& turn, std::uint32_t id) { turn.state.notes.set(Notes::key(Topic::kCamera), id); }

void join_queue(Turn& turn, std::uint32_t id) {
  Notes& notes = turn.state.notes;
  std::uint32_t last = 0;
  notes.each(Topic::kCandidate,
             [&](std::uint32_t other) { last = std::max(last, notes.get(place_note(other))); });
  notes.set(place_note(id), last + 1);
}

// The next unit in the queue that is still on the board, or 0.
std::uint32_t next_in_queue(Turn& turn) {
  const Notes& notes = turn.state.notes;
  const std::uint32_t own_place = notes.get(place_note(holder_id(turn)));
  std::uint32_t next = 0, least_wait = 0;
  notes.each(Topic::kCandidate, [&](std::uint32_t id) {
    const std::uint32_t wait = notes.get(place_note(id)) - own_place - 1;  // Wraps round.
    if (turn.board.find(id) == kNoSlot || (next != 0 && wait >= least_wait)) return;
    next = id;
    least_wait = wait;
  });
  return next;
}

}  // namespace

void queue_for_camera(Turn& turn) {
  Notes& notes = turn.state.notes;
  if (holder_id(turn) != 0) camera_holder(turn);
  for (const std::uint32_t id : notes.subjects(Topic::kCandidate)) notes.set(place_note(id), 0);
  std::uint32_t place = 0;
  for (const Slot slot : turn.list(k3d)) {
    const Notes::Key note = place_note(turn.board[slot].id);
    if (notes.get(note) == 0) notes.set(note, ++place);
  }
  if (notes.get(place_note(holder_id(turn))) == 0) pass_camera_on(turn);
}

// The first product of a transform takes over from its forebear, whether it is 3D or not.
void offer_camera(Turn& turn, Slot newcomer) {
  const std::uint32_t id = turn.board[newcomer].id;
  const Slot forebear = turn.forebear(newcomer);
  if (turn.has(newcomer, k3d)) join_queue(turn, id);
  const Slot holder = camera_holder(turn);
  if (holder != kNoSlot && holder == forebear) give_to(turn, id);
}

// kNoSlot if there is none.
Slot camera_holder(Turn& turn) {
  if (turn.board.find(holder_id(turn)) == kNoSlot) pass_camera_on(turn);
  return turn.board.find(holder_id(turn));
}

void pass_camera_on(Turn& turn) { give_to(turn, next_in_queue(turn)); }

}  // namespace puzzlehand::baba
