// A priority queue for small whole priorities: lowest first, and first in, first out among equals.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <utility>

namespace puzzlehand::baba {

class BucketQueue {
 public:
  bool empty() const { return buckets_.empty(); }
  std::uint64_t bytes() const { return size_ * 5 + buckets_.size() * 1024; }
  std::uint32_t lowest() const { return buckets_.begin()->first; }

  void push(std::uint32_t priority, std::uint32_t item) {
    buckets_[priority].push_back(item);
    ++size_;
  }

  std::uint32_t pop() {
    std::deque<std::uint32_t>& bucket = buckets_.begin()->second;
    const std::uint32_t item = bucket.front();
    bucket.pop_front();
    if (bucket.empty()) buckets_.erase(buckets_.begin());
    --size_;
    return item;
  }

 private:
  std::map<std::uint32_t, std::deque<std::uint32_t>> buckets_;
  std::uint64_t size_ = 0;
};

}  // namespace puzzlehand::baba
