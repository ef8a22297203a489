// A small number for each of very many hashes, in eight bytes apiece.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace puzzlehand::baba {

// It keeps 54 bits of a hash, so it may, very rarely, confuse two. Hashes must be well mixed.
class HashCounts {
 public:
  static constexpr std::uint32_t kMost = 0xFFFF;

  std::uint64_t bytes() const { return bytes_; }

  // Adds one, up to kMost, and returns the sum.
  std::uint32_t count(std::uint64_t hash) {
    std::uint64_t& entry = find(hash);
    entry += (entry & kMost) < kMost;
    return static_cast<std::uint32_t>(entry & kMost);
  }

  // Keeps the least of the numbers given for `hash`, and returns whether this one is a new least.
  bool lower(std::uint64_t hash, std::uint32_t number) {
    std::uint64_t& entry = find(hash);
    const std::uint64_t known = entry & kMost, given = std::clamp(number, 1U, kMost);
    if (known != 0 && known <= given) return false;
    entry += given - known;
    return true;
  }

  // The number for `hash`, which `first()` gives if there is none yet. That must be 1 to kMost,
  // and must not use these counts.
  template <typename Function>
  std::uint32_t remember(std::uint64_t hash, Function&& first) {
    std::uint64_t& entry = find(hash);
    if ((entry & kMost) == 0) entry += first();
    return static_cast<std::uint32_t>(entry & kMost);
  }

 private:
  // Shards double one at a time, so that memory grows in small steps.
  struct Shard {
    std::vector<std::uint64_t> entries;
    std::size_t used = 0;
  };

  static std::uint64_t& probe(std::vector<std::uint64_t>& entries, std::uint64_t hash) {
    const std::size_t mask = entries.size() - 1;
    std::size_t at = hash >> 16 & mask;
    while (entries[at] != 0 && (entries[at] ^ hash) > kMost) at = (at + 1) & mask;
    return entries[at];
  }

  std::uint64_t& find(std::uint64_t hash) {
    Shard& shard = shards_[hash % shards_.size()];
    if (shard.used * 4 >= shard.entries.size() * 3) grow(shard);
    std::uint64_t& entry = probe(shard.entries, hash);
    if (entry == 0) {
      entry = hash & ~std::uint64_t{kMost};
      ++shard.used;
    }
    return entry;
  }

  void grow(Shard& shard) {
    std::vector<std::uint64_t> entries(std::max<std::size_t>(16, shard.entries.size() * 2));
    for (const std::uint64_t entry : shard.entries) {
      if (entry != 0) probe(entries, entry) = entry;
    }
    bytes_ += (entries.size() - shard.entries.size()) * sizeof(std::uint64_t);
    shard.entries = std::move(entries);
  }

  std::array<Shard, 64> shards_;
  std::uint64_t bytes_ = 0;
};

}  // namespace puzzlehand::baba
