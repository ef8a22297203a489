// Pushing, pulling and swapping. The far end of a chain is booked first.
#include "baba/movement/traffic.hpp"

namespace puzzlehand::baba {
namespace {

constexpr int kMaxShoves = 10000;
// Not a limit of the game: no straight chain is this long, and it keeps the stack small.
constexpr int kMaxChainDepth = 600;

}  // namespace

void Traffic::push_all(Actor mover, const Sight& sight, Direction way) {
  for (std::uint32_t index = sight.pushables.begin; index < sight.pushables.end; ++index) {
    // The game starts a push of emptiness from the mover's own cell.
    const Actor pushed = buffers_.neighbours[index];
    push(pushed.is_empty() && mover.is_unit() ? empty_at(mover.cell) : pushed, way, kNoSlot);
  }
}

void Traffic::step(Actor who, Direction way, Direction facing, const Sight& sight) {
  add_step(who, way, facing, sight.encounters);
  if (turn_.rules().gives(effects(kSwap))) {
    const bool swaps = turn_.has(who, kSwap) && !turn_.has(who, kPhantom);
    swap_ahead(who, way, swaps, false, kNoSlot);
  }
  if (!turn_.rules().gives(effects(kPull))) return;
  if (turn_.grid.is_edge(turn_.grid.next(who.cell, opposite(way))) && turn_.has(kTheLevel, kPull)) {
    turn_.level_dragged = way;
  }
  const Span behind = pullables_behind(who, way);
  for (std::uint32_t index = behind.begin; index < behind.end; ++index) {
    const Actor link = buffers_.neighbours[index];
    if (link.is_empty() || !look_ahead(link, way, who.slot).hard) pull(link, way, who.slot);
  }
}

// Returns whether it gave way.
bool Traffic::push(Actor who, Direction way, Slot pusher) {
  if (turn_.rules().gives(effects(kSwap))) swap_ahead(who, way, false, true, kNoSlot);
  bool booked = false;
  const bool gave_way = shove(who, way, kNoSlot, booked);
  if (booked && turn_.rules().gives(effects(kPull))) drag_behind(who, way, pusher);
  return gave_way;
}

void Traffic::pull(Actor who, Direction way, Slot puller) {
  Marks& marks = buffers_.of(who);
  if (marks.pulled == sweep_ + way) return;
  marks.pulled = sweep_ + way;
  if (who.is_unit() && turn_.rules().gives(effects(kSwap))) {
    swap_ahead(who, way, turn_.has(who, kSwap), true, puller);
  }
  bool booked = false;
  shove(who, way, puller, booked);
  drag_behind(who, way, kNoSlot);
}

// Further links come whatever is in their way.
void Traffic::drag_behind(Actor who, Direction way, Slot except) {
  if (++depth_ > kMaxChainDepth) throw LimitReached{Destruction::kInfiniteLoop};
  const Span behind = pullables_behind(who, way);
  for (std::uint32_t index = behind.begin; index < behind.end; ++index) {
    const Actor link = buffers_.neighbours[index];
    if (link.is_unit() && link.slot == except) continue;
    if (link.is_unit() && buffers_.of(link).pulled != sweep_ + way) add_step(link, way, way, {});
    pull(link, way, who.slot);
  }
  --depth_;
}

// Steps if the way is clear or can be cleared. A WEAK unit that cannot go on breaks, which also
// counts as giving way.
bool Traffic::shove(Actor who, Direction way, Slot puller, bool& booked) {
  if (++buffers_.shoves >= kMaxShoves || ++depth_ > kMaxChainDepth) {
    throw LimitReached{Destruction::kInfiniteLoop};
  }
  const Sight sight = look_ahead(who, way, puller);
  booked = !sight.hard && (sight.pushables.empty() || clear_way(who, sight, way));
  --depth_;
  if (booked) add_step(who, way, way, sight.encounters);
  if (booked || turn_.among(who, effects(kWeak, kSafe)) != effects(kWeak)) return booked;
  turn_.destroy(who);
  return true;
}

// Pushes what is ahead of a pushed or pulled unit, once in a sweep. The last one has the say.
bool Traffic::clear_way(Actor who, const Sight& sight, Direction way) {
  Marks& marks = buffers_.of(who);
  if (marks.pushed == sweep_ + way) return marks.way_cleared;
  marks.pushed = sweep_ + way;
  bool cleared = marks.way_cleared = true;
  for (std::uint32_t index = sight.pushables.begin; index < sight.pushables.end; ++index) {
    cleared = push(buffers_.neighbours[index], way, who.slot);
  }
  return buffers_.of(who).way_cleared = cleared;
}

// Books the SWAP units ahead, or `everyone` there, into the cell that `who` is leaving.
void Traffic::swap_ahead(Actor who, Direction way, bool everyone, bool unbooked_only, Slot except) {
  const Cell cell = turn_.grid.next(who.cell, way);
  if (turn_.grid.is_edge(cell)) return;
  for (const Slot slot : board_.at(cell)) {
    if (slot == except || (unbooked_only && booked_ways(slot) != 0)) continue;
    if ((everyone || turn_.has(slot, kSwap)) && !turn_.has(slot, kStill)) {
      book(slot, opposite(way), kNoDirection);
    }
  }
}

}  // namespace puzzlehand::baba
