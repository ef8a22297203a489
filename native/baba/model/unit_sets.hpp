// Sets of units as rows of bits, so that "the crowded belts, in unit order" is a few ANDs however
// much else is on the board.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace puzzlehand::baba {

// A unit's place in unit order.
using Slot = std::uint16_t;
constexpr Slot kNoSlot = 0xFFFF;

// `bits` must not be 0.
inline unsigned lowest_bit(std::uint64_t bits) {
#if defined(__GNUC__)
  return static_cast<unsigned>(__builtin_ctzll(bits));
#else
  unsigned index = 0;
  for (unsigned width = 32; width > 0; width /= 2) {
    if ((bits >> index & ((std::uint64_t{1} << width) - 1)) == 0) index += width;
  }
  return index;
#endif
}

class UnitSets {
 public:
  using Row = unsigned;

  explicit UnitSets(Row rows = 0) : rows_(rows), words_(rows) {}

  void make_room_for(Slot slot) {
    if (slot / 64U < blocks_) return;
    ++blocks_;
    words_.resize(words_.size() + rows_);
  }

  bool empty(Row row) const { return words_[row] == 0; }

  void insert(Row row, Slot slot) {
    words_[index(row, slot / 64U)] |= bit(slot);
    words_[row] |= bit(slot / 64U);
  }

  void erase(Row row, Slot slot) {
    if ((words_[index(row, slot / 64U)] &= ~bit(slot)) != 0) return;
    for (unsigned block = slot / 64U % 64; block < blocks_; block += 64) {
      if (words_[index(row, block)] != 0) return;
    }
    words_[row] &= ~bit(slot / 64U);
  }

  // Offers the units that are in both rows, in order, until `found` returns true.
  template <typename Predicate>
  bool any(Row row, Row filter, Predicate&& found) const {
    const std::uint64_t summary = words_[row] & words_[filter];
    if (summary == 0) return false;
    for (unsigned first = 0; first < blocks_; first += 64) {
      for (std::uint64_t blocks = summary; blocks != 0; blocks &= blocks - 1) {
        const unsigned block = first + lowest_bit(blocks);
        if (block >= blocks_) break;
        std::uint64_t both = words_[index(row, block)] & words_[index(filter, block)];
        for (; both != 0; both &= both - 1) {
          if (found(static_cast<Slot>(block * 64 + lowest_bit(both)))) return true;
        }
      }
    }
    return false;
  }

 private:
  static std::uint64_t bit(unsigned number) { return std::uint64_t{1} << number % 64; }
  std::size_t index(Row row, unsigned block) const { return std::size_t{block + 1} * rows_ + row; }

  Row rows_;
  unsigned blocks_ = 0;
  // First a summary of each row, whose bit `b % 64` is set if block `b` has a member. Then, for
  // each block of 64 slots, a word for each row.
  std::vector<std::uint64_t> words_;
};

}  // namespace puzzlehand::baba
