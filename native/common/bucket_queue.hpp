// A priority queue for small whole priorities, lowest first.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

namespace puzzlehand {

class BucketQueue {
 public:
  bool empty() const { return size_ == 0; }
  std::uint64_t bytes() const { return size_ * 17 / 4 + buckets_.size() * 8 + open_buckets_ * 640; }
  std::uint32_t lowest() const { return lowest_; }

  void push(std::uint32_t priority, std::uint32_t item) {
    if (priority >= buckets_.size()) buckets_.resize(priority + 1);
    if (!buckets_[priority]) {
      buckets_[priority] = std::make_unique<Bucket>();
      ++open_buckets_;
    }
    buckets_[priority]->push_back(item);
    lowest_ = size_++ == 0 ? priority : std::min(lowest_, priority);
  }

  // Among equals, `pop` takes the oldest and `pop_newest` the newest.
  std::uint32_t pop() {
    const std::uint32_t item = buckets_[lowest_]->front();
    buckets_[lowest_]->pop_front();
    settle();
    return item;
  }
  std::uint32_t pop_newest() {
    const std::uint32_t item = buckets_[lowest_]->back();
    buckets_[lowest_]->pop_back();
    settle();
    return item;
  }

 private:
  using Bucket = std::deque<std::uint32_t>;

  void settle() {
    if (--size_ == 0) return;
    while (!buckets_[lowest_] || buckets_[lowest_]->empty()) ++lowest_;
  }

  std::vector<std::unique_ptr<Bucket>> buckets_;
  std::uint32_t lowest_ = 0;
  std::uint64_t size_ = 0, open_buckets_ = 0;
};

}  // namespace puzzlehand
