// The states that a search has seen. Keys are stored whole, so two states are never confused.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

#include "common/board_hash.hpp"

namespace puzzlehand {

// A state packed into words by its game. Keys may differ in length.
using StateKey = std::vector<std::uint32_t>;
using StateId = std::uint32_t;
constexpr StateId kNoState = 0xFFFFFFFF;

// Maps each key to a `Node`, such as its parent and cost. Ids and references stay valid, and
// memory grows in small steps, so that a search can keep to a budget. For one thread at a time.
template <typename Node>
class StateTable {
  static_assert(std::is_trivially_copyable_v<Node> && alignof(Node) <= alignof(std::uint32_t));

 public:
  std::size_t size() const { return size_; }
  std::uint64_t bytes() const { return bytes_; }

  StateId find(const StateKey& key) const {
    const std::uint64_t hash = hash_of(key);
    const Shard& shard = shards_[hash >> kShardShift];
    return shard.slots.empty() ? kNoState : shard.slots[probe(shard, hash, key)].id;
  }

  // The key's id, and whether it is new. A key that is not new keeps its node.
  // Throws std::bad_alloc when memory or ids (16 GB of states) run out.
  std::pair<StateId, bool> insert(const StateKey& key, const Node& node) {
    const std::uint64_t hash = hash_of(key);
    Shard& shard = shards_[hash >> kShardShift];
    if (shard.used * 4 >= shard.slots.size() * 3) grow(shard);
    Slot& slot = shard.slots[probe(shard, hash, key)];
    if (slot.id != kNoState) return {slot.id, false};
    slot = {append(key, node), static_cast<std::uint32_t>(hash)};
    ++shard.used;
    ++size_;
    return {slot.id, true};
  }

  Node& node(StateId id) const { return *std::launder(reinterpret_cast<Node*>(record(id))); }

  void read_key(StateId id, StateKey& key) const {
    const std::uint32_t* length = record(id) + kNodeWords;
    key.assign(length + 1, length + 1 + *length);
  }

 private:
  // An id is the place of a record (node, key length, key) in the chunks, in words.
  static constexpr std::size_t kNodeWords = (sizeof(Node) + 3) / 4;
  static constexpr int kChunkShift = 18;
  static constexpr std::size_t kChunkWords = std::size_t{1} << kChunkShift;
  // Shards double one at a time, where a single array would briefly need three times its size.
  static constexpr int kShardShift = 58;

  struct Slot {
    StateId id = kNoState;
    std::uint32_t hash = 0;
  };
  struct Shard {
    std::vector<Slot> slots;
    std::size_t used = 0;
  };

  static std::uint64_t hash_of(const StateKey& key) {
    std::uint64_t hash = key.size();
    for (const std::uint32_t word : key) {
      hash = ((hash << 29 | hash >> 35) ^ word) * 0x9E3779B97F4A7C15ULL;
    }
    return mix(hash);
  }

  std::uint32_t* record(StateId id) const {
    return chunks_[id >> kChunkShift].get() + (id & (kChunkWords - 1));
  }

  // The slot that holds the key, or the free one where it belongs.
  std::size_t probe(const Shard& shard, std::uint64_t hash, const StateKey& key) const {
    const std::size_t mask = shard.slots.size() - 1;
    for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
      const Slot slot = shard.slots[at];
      if (slot.id == kNoState) return at;
      if (slot.hash != static_cast<std::uint32_t>(hash)) continue;
      const std::uint32_t* length = record(slot.id) + kNodeWords;
      if (*length == key.size() && std::equal(key.begin(), key.end(), length + 1)) return at;
    }
  }

  void grow(Shard& shard) {
    std::vector<Slot> slots(std::max<std::size_t>(16, shard.slots.size() * 2));
    const std::size_t mask = slots.size() - 1;
    for (const Slot slot : shard.slots) {
      if (slot.id == kNoState) continue;
      std::size_t at = slot.hash & mask;
      while (slots[at].id != kNoState) at = (at + 1) & mask;
      slots[at] = slot;
    }
    bytes_ += (slots.size() - shard.slots.size()) * sizeof(Slot);
    shard.slots = std::move(slots);
  }

  StateId append(const StateKey& key, const Node& node) {
    const std::size_t words = kNodeWords + 1 + key.size();
    if (chunk_used_ + words > kChunkWords) {
      if (chunks_.size() >= kNoState >> kChunkShift) throw std::bad_alloc();
      std::unique_ptr<std::uint32_t[]> chunk(new std::uint32_t[std::max(words, kChunkWords)]);
      chunks_.push_back(std::move(chunk));
      chunk_used_ = 0;
    }
    const auto id = static_cast<StateId>(((chunks_.size() - 1) << kChunkShift) + chunk_used_);
    std::uint32_t* place = record(id);
    new (place) Node(node);
    place[kNodeWords] = static_cast<std::uint32_t>(key.size());
    std::copy(key.begin(), key.end(), place + kNodeWords + 1);
    chunk_used_ += words;
    bytes_ += words * sizeof(std::uint32_t);
    return id;
  }

  std::array<Shard, std::size_t{1} << (64 - kShardShift)> shards_;
  std::vector<std::unique_ptr<std::uint32_t[]>> chunks_;
  std::size_t chunk_used_ = kChunkWords;
  std::size_t size_ = 0;
  std::uint64_t bytes_ = 0;
};

}  // namespace puzzlehand
