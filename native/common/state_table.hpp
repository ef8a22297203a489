// The states that a search has seen. Keys are stored whole, so two states are never confused.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

#include "common/board_hash.hpp"

namespace puzzlehand {

// A state packed into bytes by its game. Keys may differ in length.
using StateKey = std::vector<std::uint8_t>;
using StateId = std::uint32_t;
constexpr StateId kNoState = 0xFFFFFFFF;

inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
#endif
}

// A key where it lies, with its hash.
struct KeyView {
  KeyView(const StateKey& key) : KeyView(key.data(), key.size()) {}
  KeyView(const std::uint8_t* first, std::size_t count) : bytes(first), size(count), hash(count) {
    std::uint64_t word = 0;
    for (std::size_t at = 0; at + 8 < size; at += 8) {
      std::memcpy(&word, bytes + at, 8);
      hash = (hash ^ word) * 0x9E3779B97F4A7C15ULL;
      hash ^= hash >> 32;
    }
    if (size >= 8) std::memcpy(&word, bytes + size - 8, 8);
    for (std::size_t at = 0; size < 8 && at < size; ++at) word = word << 8 | bytes[at];
    hash = mix(hash * 0x9E3779B97F4A7C15ULL + word);
  }

  const std::uint8_t* bytes;
  std::size_t size;
  std::uint64_t hash;
};

// Maps each key to a `Node`, such as its parent and cost, at about nine bytes beyond the two. Ids
// stay valid, and memory grows in small steps, so that a search can keep to a budget. For one
// thread at a time.
template <typename Node>
class StateTable {
  static_assert(std::is_trivially_copyable_v<Node>);

 public:
  std::size_t size() const { return size_; }
  std::uint64_t bytes() const { return bytes_; }

  // Starts fetching the memory that a `find` or `insert` of the key will need.
  void expect(const KeyView& key) const {
    const Shard& shard = shards_[shard_of(key.hash)];
    if (!shard.buckets.empty()) prefetch(&shard.buckets[home_of(key.hash, shard.buckets)]);
  }

  StateId find(const KeyView& key) const {
    const std::vector<Bucket>& buckets = shards_[shard_of(key.hash)].buckets;
    if (buckets.empty()) return kNoState;
    for (std::size_t at = home_of(key.hash, buckets);; at = (at + 1) % buckets.size()) {
      const Bucket& bucket = buckets[at];
      for (unsigned index = 0; index < bucket.count; ++index) {
        if (bucket.tags[index] != tag_of(key.hash)) continue;
        const auto [bytes, size] = key_of(bucket.ids[index]);
        if (size == key.size && std::equal(bytes, bytes + size, key.bytes)) {
          return bucket.ids[index];
        }
      }
      if (bucket.count < kBucketSize) return kNoState;
    }
  }

  // The key's id, and whether it is new. A key that is not new keeps its node.
  // Throws std::bad_alloc when memory or ids (8 GB of keys and nodes) run out.
  std::pair<StateId, bool> insert(const KeyView& key, const Node& node) {
    if (const StateId known = find(key); known != kNoState) return {known, false};
    Shard& shard = shards_[shard_of(key.hash)];
    if (shard.used >= shard.buckets.size() * kUsualMost) grow(shard);
    const StateId id = append(key, node);
    place(shard.buckets, key.hash, id);
    ++shard.used;
    ++size_;
    return {id, true};
  }

  Node node(StateId id) const {
    Node found;
    std::memcpy(&found, record(id), sizeof(Node));
    return found;
  }
  void set_node(StateId id, const Node& node) { std::memcpy(record(id), &node, sizeof(Node)); }

  // The key's bytes and their number.
  std::pair<const std::uint8_t*, std::size_t> key_of(StateId id) const {
    const std::uint8_t* length = record(id) + sizeof(Node);
    if (*length < kLongKey) return {length + 1, *length};
    std::uint32_t size = 0;
    std::memcpy(&size, length + 1, sizeof(size));
    return {length + 1 + sizeof(size), size};
  }
  void read_key(StateId id, StateKey& key) const {
    const auto [bytes, size] = key_of(id);
    key.assign(bytes, bytes + size);
  }

 private:
  // An id is the place of a record (node, key length, key) in the chunks, in pairs of bytes.
  static constexpr int kChunkShift = 17;
  static constexpr std::size_t kChunkPairs = std::size_t{1} << kChunkShift;
  static constexpr std::size_t kLongKey = 255;  // As a length, it says that four bytes follow.
  static constexpr unsigned kBucketSize = 12, kUsualMost = 10;

  // One cache line. A full one spills into the next.
  struct alignas(64) Bucket {
    std::uint8_t tags[kBucketSize];
    std::uint32_t count;
    StateId ids[kBucketSize];
  };
  // Shards grow one at a time, where a single array would briefly need twice its size.
  struct Shard {
    std::vector<Bucket> buckets;
    std::size_t used = 0;
  };

  static std::size_t shard_of(std::uint64_t hash) { return hash >> 58; }
  static std::uint8_t tag_of(std::uint64_t hash) { return static_cast<std::uint8_t>(hash >> 32); }
  static std::size_t home_of(std::uint64_t hash, const std::vector<Bucket>& buckets) {
    return (hash & 0xFFFFFFFF) * buckets.size() >> 32;
  }

  std::uint8_t* record(StateId id) const {
    return chunks_[id >> kChunkShift].get() + 2 * (id & (kChunkPairs - 1));
  }

  static void place(std::vector<Bucket>& buckets, std::uint64_t hash, StateId id) {
    std::size_t at = home_of(hash, buckets);
    while (buckets[at].count == kBucketSize) at = (at + 1) % buckets.size();
    Bucket& bucket = buckets[at];
    bucket.tags[bucket.count] = tag_of(hash);
    bucket.ids[bucket.count++] = id;
  }

  void grow(Shard& shard) {
    const std::vector<Bucket>& old = shard.buckets;
    std::vector<Bucket> buckets(old.size() + old.size() / 2 + 2);
    for (std::size_t at = 0; at < old.size(); ++at) {
      const Bucket& coming = old[std::min(at + 1, old.size() - 1)];
      for (unsigned index = 0; index < coming.count; ++index) prefetch(record(coming.ids[index]));
      for (unsigned index = 0; index < old[at].count; ++index) {
        const auto [bytes, size] = key_of(old[at].ids[index]);
        place(buckets, KeyView(bytes, size).hash, old[at].ids[index]);
      }
    }
    bytes_ += (buckets.size() - old.size()) * sizeof(Bucket);
    shard.buckets = std::move(buckets);
  }

  StateId append(const KeyView& key, const Node& node) {
    const auto size = static_cast<std::uint32_t>(key.size);
    const std::size_t head = sizeof(Node) + 1 + (size < kLongKey ? 0 : sizeof(size));
    const std::size_t pairs = (head + size + 1) / 2;
    if (chunk_used_ + pairs > kChunkPairs) {
      if (chunks_.size() >= kNoState >> kChunkShift) throw std::bad_alloc();
      std::unique_ptr<std::uint8_t[]> chunk(new std::uint8_t[2 * std::max(pairs, kChunkPairs)]);
      chunks_.push_back(std::move(chunk));
      chunk_used_ = 0;
    }
    const auto id = static_cast<StateId>(((chunks_.size() - 1) << kChunkShift) + chunk_used_);
    set_node(id, node);
    std::uint8_t* const length = record(id) + sizeof(Node);
    *length = static_cast<std::uint8_t>(std::min<std::size_t>(size, kLongKey));
    if (size >= kLongKey) std::memcpy(length + 1, &size, sizeof(size));
    std::copy_n(key.bytes, size, record(id) + head);
    chunk_used_ += pairs;
    bytes_ += 2 * pairs;
    return id;
  }

  std::array<Shard, 64> shards_;
  std::vector<std::unique_ptr<std::uint8_t[]>> chunks_;
  std::size_t chunk_used_ = kChunkPairs;
  std::size_t size_ = 0;
  std::uint64_t bytes_ = 0;
};

}  // namespace puzzlehand
