// Steers an exploration that has a route to beat towards the states that get to their context in
// fewer moves than others did, and than the route did.
#pragma once

#include <string>
#include <unordered_map>

#include "baba/search/space.hpp"

namespace puzzlehand::baba {

class RouteToBeat {
 public:
  static constexpr std::size_t kLongest = 0xFFFF;

  // With no route it allows everything, at no cost. A route must be shorter than kLongest.
  RouteToBeat(Space& space, const std::string& route);

  bool is_set() const { return length_ > 0; }
  bool is_too_long(std::uint32_t moves) const { return is_set() && moves >= length_; }
  // In the units of Novelty, for a state with that `Features::context`.
  int cost(std::uint64_t context, std::uint32_t moves);

 private:
  struct Times {
    int left_at = -1;  // When the route was last in this context, if ever.
    int earliest = kLongest;
  };

  std::size_t length_;
  std::unordered_map<std::uint64_t, Times> times_;
};

}  // namespace puzzlehand::baba
