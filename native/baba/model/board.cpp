#include "baba/model/board.hpp"

#include <algorithm>

namespace puzzlehand::baba {

Board::Board(const Grid& grid, const Vocabulary& vocabulary, const std::vector<Unit>& units,
             std::vector<MapTag> tags)
    : grid_(&grid),
      units_(units),
      first_(grid.size(), kNoSlot),
      sets_(row(vocabulary.noun_end())),
      shortest_line_(vocabulary.has_letters() ? 2 : 3),
      first_slots_(slots()),
      tags_(std::move(tags)) {
  for (Slot slot = 0; slot < slots(); ++slot) enroll(slot);
  // Backwards, so that a tall stack is linked without walking it.
  for (Slot slot = slots(); slot-- > 0;) {
    Unit& unit = units_[slot];
    if (grid.is_edge(unit.cell)) sets_.insert(kOutside, slot);
    unit.next = first_[unit.cell];
    first_[unit.cell] = slot;
    if (unit.next == kNoSlot) continue;
    sets_.insert(kCrowded, slot);
    sets_.insert(kCrowded, unit.next);
    sets_.insert(kUntidy, slot);
  }
}

Slot Board::find(std::uint32_t id) const {
  const auto before = [](const Unit& unit, std::uint32_t wanted) { return unit.id < wanted; };
  const auto is_it = [&](const Unit& unit) { return unit.id == id && !unit.is(kRemoved); };
  const auto found = ids_rise_ ? std::lower_bound(units_.begin(), units_.end(), id, before)
                               : std::find_if(units_.begin(), units_.end(), is_it);
  if (found == units_.end() || !is_it(*found)) return kNoSlot;
  return static_cast<Slot>(found - units_.begin());
}

Slot Board::add(Unit unit, MapTag tag) {
  const Slot slot = slots();
  ids_rise_ &= slot == 0 || units_.back().id < unit.id;
  units_.push_back(unit);
  if (has_tags()) tags_.push_back(tag);
  enroll(slot);
  link(slot);
  stirred |= noun_bit(unit.noun());
  return slot;
}

void Board::remove(Slot slot) {
  Unit& unit = units_[slot];
  if (unit.is(kRemoved)) return;
  if (departures) departures->push_back({unit.id, true});
  unlink(slot);
  for (const Row set : {Row{kPresent}, Row{kWords}, row(unit.noun())}) sets_.erase(set, slot);
  unit.flags |= kRemoved;
  --population_;
  if (slot < first_slots_) return;
  sets_.erase(kAltered, slot);
  ++removed_late_;
}

void Board::move(Slot slot, Cell cell) {
  if (units_[slot].cell == cell || units_[slot].is(kRemoved)) return;
  if (departures) departures->push_back({units_[slot].id, false});
  unlink(slot);
  units_[slot].cell = cell;
  link(slot);
}

void Board::face(Slot slot, Direction facing) {
  if (units_[slot].facing == facing || units_[slot].is(kRemoved)) return;
  units_[slot].facing = facing;
  sets_.insert(kAltered, slot);
  changed = true;
  if (is_tile(units_[slot].kind)) stirred |= noun_bit(kText);
}

void Board::set_flag(Slot slot, UnitFlag flag, bool value) {
  Unit& unit = units_[slot];
  if (unit.is(flag) == value) return;
  unit.flags ^= flag;
  sets_.insert(kAltered, slot);
  if (flag != kReadable) return;
  value ? sets_.insert(kWords, slot) : sets_.erase(kWords, slot);
  notice_word(unit.cell);
}

void Board::sort(Cell cell) {
  Slot unsorted = first_[cell];
  first_[cell] = kNoSlot;
  Slot last = kNoSlot;
  bool was_sorted = true;
  while (unsorted != kNoSlot) {
    const Slot slot = unsorted;
    unsorted = units_[slot].next;
    was_sorted &= last == kNoSlot || last < slot;
    Slot* place = last < slot ? &units_[last].next : &first_[cell];
    while (*place < slot) place = &units_[*place].next;
    units_[slot].next = *place;
    *place = last = slot;
    sets_.erase(kUntidy, slot);
  }
  if (!was_sorted && has_word(cell)) notice_word(cell);  // Stacked words are read in this order.
}

void Board::sort_stacks(int limit) {
  each(kUntidy, [&](Slot slot) {
    const Cell cell = units_[slot].cell;
    sort(cell);
    if (height(cell) > limit) sets_.insert(kUntidy, first_[cell]);
  });
}

int Board::height(Cell cell) const {
  int count = 0;
  for (Slot slot = first_[cell]; slot != kNoSlot; slot = units_[slot].next) ++count;
  return count;
}

void Board::mark_start() {
  each(kAltered, [&](Slot slot) { sets_.erase(kAltered, slot); });
  changed = false;
}

void Board::mark_all_altered() {
  each(kPresent, [&](Slot slot) { sets_.insert(kAltered, slot); });
}

void Board::compact() {
  if (removed_late_ < 64 || removed_late_ < slots() - first_slots_ - removed_late_) return;
  const bool text_was_changed = text_changed;
  const Slot end = slots();
  Slot kept = first_slots_;
  for (Slot slot = first_slots_; slot < end; ++slot) {
    const Unit unit = units_[slot];
    if (unit.is(kRemoved)) continue;
    remove(slot);
    units_[kept] = unit;
    if (has_tags()) tags_[kept] = tags_[slot];
    enroll(kept);
    link(kept++);
    sort(unit.cell);
  }
  units_.resize(kept);
  if (has_tags()) tags_.resize(kept);
  removed_late_ = 0;
  text_changed = text_was_changed;
}

void Board::enroll(Slot slot) {
  sets_.make_room_for(slot);
  sets_.insert(kPresent, slot);
  sets_.insert(row(units_[slot].noun()), slot);
  if (units_[slot].is(kReadable)) sets_.insert(kWords, slot);
  ++population_;
}

void Board::link(Slot slot) {
  Unit& unit = units_[slot];
  Slot* place = &first_[unit.cell];
  if (*place != kNoSlot) {
    sets_.insert(kCrowded, *place);
    sets_.insert(kCrowded, slot);
    sets_.insert(kUntidy, slot);
    while (*place != kNoSlot) place = &units_[*place].next;
  }
  *place = slot;
  unit.next = kNoSlot;
  if (grid_->is_edge(unit.cell)) sets_.insert(kOutside, slot);
  sets_.insert(kAltered, slot);
  changed = true;
  if (unit.is(kReadable)) notice_word(unit.cell);
}

// Leaves `next` alone, so that a walk over the cell survives the removal of the unit it is at.
void Board::unlink(Slot slot) {
  const Unit& unit = units_[slot];
  Slot* place = &first_[unit.cell];
  while (*place != slot) place = &units_[*place].next;
  *place = unit.next;
  if (!none(kOutside)) sets_.erase(kOutside, slot);
  if (const Slot other = first_[unit.cell]; other != kNoSlot) {
    sets_.erase(kCrowded, slot);
    sets_.erase(kUntidy, slot);
    if (units_[other].next == kNoSlot) {
      sets_.erase(kCrowded, other);
      sets_.erase(kUntidy, other);
    }
  }
  sets_.insert(kAltered, slot);
  changed = true;
  stirred |= noun_bit(unit.noun());
  if (unit.is(kReadable)) notice_word(unit.cell);
}

void Board::notice_word(Cell cell) {
  if (text_changed) return;
  const auto words_towards = [&](Direction way) {
    const Cell neighbour = grid_->next(cell, way);
    return has_word(neighbour) ? 1 + has_word(grid_->next(neighbour, way)) : 0;
  };
  text_changed = 1 + words_towards(kLeft) + words_towards(kRight) >= shortest_line_ ||
                 1 + words_towards(kUp) + words_towards(kDown) >= shortest_line_;
}

}  // namespace puzzlehand::baba
