// Numbers positions in the order in which they are first seen. Made for many short searches.
#pragma once

#include <cstring>
#include <type_traits>
#include <utility>
#include <vector>

#include "common/board_hash.hpp"

namespace puzzlehand::generate {

using PositionId = std::uint32_t;
constexpr PositionId kNoPosition = ~PositionId{0};

// A `Position` is a struct of 64-bit words. It is stored whole, so two are never confused.
template <typename Position>
class PositionTable {
  static_assert(std::has_unique_object_representations_v<Position> && sizeof(Position) % 8 == 0);

 public:
  PositionTable() { clear(); }

  PositionId size() const { return static_cast<PositionId>(positions_.size()); }
  // Valid until the next `insert`.
  const Position& operator[](PositionId id) const { return positions_[id]; }
  PositionId find(const Position& position) const {
    return slots_[probe(position, hash_of(position))].id;
  }

  // The position's id, and whether it is new.
  std::pair<PositionId, bool> insert(const Position& position) {
    if (2 * positions_.size() >= slots_.size()) grow();
    const std::uint32_t hash = hash_of(position);
    Slot& slot = slots_[probe(position, hash)];
    if (slot.id != kNoPosition) return {slot.id, false};
    slot = {size(), hash};
    positions_.push_back(position);
    return {slot.id, true};
  }

  // Keeps the memory for the next search.
  void clear() {
    positions_.clear();
    slots_.assign(kFirstSlots, Slot{});
  }

 private:
  static constexpr std::size_t kFirstSlots = 256;
  struct Slot {
    PositionId id = kNoPosition;
    std::uint32_t hash = 0;
  };

  static std::uint32_t hash_of(const Position& position) {
    std::uint64_t words[sizeof(Position) / 8], hash = 0, factor = 0x9E3779B97F4A7C15ULL;
    std::memcpy(words, &position, sizeof words);
    for (const std::uint64_t word : words) {
      hash += (word ^ word >> 31) * factor;
      factor *= 0xD1342543DE82EF95ULL;
    }
    return static_cast<std::uint32_t>(mix(hash));
  }

  std::size_t probe(const Position& position, std::uint32_t hash) const {
    for (std::size_t index = hash;; ++index) {
      index &= slots_.size() - 1;
      const Slot slot = slots_[index];
      if (slot.id == kNoPosition) return index;
      if (slot.hash == hash && !std::memcmp(&positions_[slot.id], &position, sizeof position)) {
        return index;
      }
    }
  }

  void grow() {
    slots_.swap(old_slots_);
    slots_.assign(4 * old_slots_.size(), Slot{});
    for (const Slot slot : old_slots_) {
      if (slot.id == kNoPosition) continue;
      std::size_t index = slot.hash & (slots_.size() - 1);
      while (slots_[index].id != kNoPosition) index = (index + 1) & (slots_.size() - 1);
      slots_[index] = slot;
    }
  }

  std::vector<Position> positions_;
  std::vector<Slot> slots_, old_slots_;
};

}  // namespace puzzlehand::generate
