// Numbers of a few bits each, packed into a state's key.
#pragma once

#include <bitset>

#include "common/state_table.hpp"

namespace puzzlehand {

// `bits` must not be 0.
inline unsigned lowest_set_bit(std::uint32_t bits) {
  return static_cast<unsigned>(std::bitset<32>((bits - 1) & ~bits).count());
}

// How many bits the numbers below `bound` need.
constexpr int bits_for(std::size_t bound) {
  int bits = 1;
  while (std::size_t{1} << bits < bound) ++bits;
  return bits;
}

// Replaces the key with at most `most_bits`, once it is finished.
class BitWriter {
 public:
  BitWriter(StateKey& key, std::size_t most_bits) : key_(key) {
    key.resize(most_bits / 8 + 1);
    next_ = key.data();
  }

  // Up to 32 bits at a time.
  void write(std::uint32_t value, int bits) {
    pending_ |= std::uint64_t{value} << count_;
    for (count_ += bits; count_ >= 8; count_ -= 8, pending_ >>= 8) {
      *next_++ = static_cast<std::uint8_t>(pending_);
    }
  }
  // Up to 40 bits, and fewer the smaller the value.
  void write_any(std::uint32_t value) {
    for (; value >= 128; value >>= 7) write((value & 127) | 128, 8);
    write(value, 8);
  }
  void finish() {
    write(0, 7);
    key_.resize(static_cast<std::size_t>(next_ - key_.data()));
  }

 private:
  StateKey& key_;
  std::uint8_t* next_;
  std::uint64_t pending_ = 0;
  int count_ = 0;
};

class BitReader {
 public:
  explicit BitReader(const std::uint8_t* bytes) : next_(bytes) {}

  std::uint32_t read(int bits) {
    for (; count_ < bits; count_ += 8) pending_ |= std::uint64_t{*next_++} << count_;
    const auto value = static_cast<std::uint32_t>(pending_ & ((std::uint64_t{1} << bits) - 1));
    pending_ >>= bits;
    count_ -= bits;
    return value;
  }
  std::uint32_t read_any() {
    std::uint32_t value = 0;
    for (int shift = 0;; shift += 7) {
      const std::uint32_t part = read(8);
      value |= (part & 127) << shift;
      if (part < 128) return value;
    }
  }

 private:
  const std::uint8_t* next_;
  std::uint64_t pending_ = 0;
  int count_ = 0;
};

}  // namespace puzzlehand
