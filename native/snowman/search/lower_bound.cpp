#include "snowman/search/lower_bound.hpp"

#include <algorithm>

namespace puzzlehand::snowman {
namespace {

constexpr int kUnknown = -1;

// Each growth takes a push and a snow cell. kLost if the sizes or the snow will not do.
int growth_needed(const Position& position) {
  const int balls = static_cast<int>(position.balls().size());
  const int growth = balls - position.count_of(kMedium) - 2 * position.count_of(kLarge);
  const bool can_be_shared = balls % 3 == 0 && position.count_of(kSmall) * 3 >= balls &&
                             position.count_of(kLarge) * 3 <= balls;
  return can_be_shared && growth <= position.snow_count() ? growth : kLost;
}

// From sizes alone: the growth, and a push for each stacking.
int growing_and_stacking(const Position& position) {
  int pushes = growth_needed(position) + 2 * static_cast<int>(position.balls().size()) / 3;
  for (const Ball ball : position.balls()) {
    const Cell pile = position.board().cells[cell_of(ball)];
    pushes -= size_of(ball) != kLarge && (pile == kSnowman || pile == (kMedium | kLarge));
  }
  return pushes;
}

}  // namespace

LowerBound::LowerBound(const Board& start, std::uint64_t memory_bytes)
    : reach_(start, memory_bytes / 8),
      known_trios_(memory_bytes / 32),
      known_wholes_(memory_bytes / 32) {}

std::uint64_t LowerBound::bytes() const {
  return reach_.bytes() + known_trios_.bytes() + known_wholes_.bytes();
}

void LowerBound::set_parent(const Position& parent) {
  reach_.trim();
  loose_.clear();
  for (const Ball ball : parent.balls()) {
    if (parent.board().cells[cell_of(ball)] != kSnowman) loose_.push_back(ball);
  }
  known_sharings_.clear();
}

int LowerBound::of_parent(const Position& parent) {
  if (growth_needed(parent) == kLost) return kLost;
  if (loose_.size() > kMostBalls) return growing_and_stacking(parent);
  known_sharings_.resize(all_loose() + 1, kUnknown);
  return cheapest_sharing(all_loose());
}

// Many positions differ only in their snow and player, which the sharing does not look at.
int LowerBound::of_child(const Position& child) {
  if (growth_needed(child) == kLost) return kLost;
  if (loose_.size() > kMostBalls) return is_cornered(child) ? kLost : growing_and_stacking(child);
  const std::uint64_t code = child.ball_code();
  if (code == 0) return sharing_of_child(child);
  return known_wholes_.get(code, [&] { return sharing_of_child(child); });
}

bool LowerBound::is_cornered(const Position& child) const {
  const int cell = cell_of(child.moved_ball().second);
  return lacks_a_lower_ball(child.board().cells[cell]) && reach_.is_corner(cell);
}

int LowerBound::sharing_of_child(const Position& child) {
  known_sharings_.resize(all_loose() + 1, kUnknown);
  const auto [before, after] = child.moved_ball();
  const BallSet others = all_loose() ^ set_of(before);
  const int cell = cell_of(after);
  if (child.board().cells[cell] != kSnowman) return cheapest_sharing_with(after, others);
  return cheapest_sharing(others ^ set_of(make_ball(cell, kMedium)) ^
                          set_of(make_ball(cell, kLarge)));
}

LowerBound::BallSet LowerBound::set_of(Ball ball) const {
  return 1u << (std::find(loose_.begin(), loose_.end(), ball) - loose_.begin());
}

int LowerBound::cheapest_sharing(BallSet balls) {
  if (balls == 0) return 0;
  int& known = known_sharings_[balls];
  if (known == kUnknown) {
    int first = 0;
    while (!(balls >> first & 1)) ++first;
    known = cheapest_sharing_with(loose_[first], balls ^ 1u << first);
  }
  return known;
}

int LowerBound::cheapest_sharing_with(Ball ball, BallSet others) {
  int members[kMostBalls];
  int count = 0;
  for (int i = 0; others >> i; ++i) {
    members[count] = i;
    count += others >> i & 1;
  }
  int best = kLost;
  for (int a = 0; a < count; ++a) {
    for (int b = a + 1; b < count; ++b) {
      const int rest = cheapest_sharing(others ^ 1u << members[a] ^ 1u << members[b]);
      if (rest >= best) continue;
      best = std::min(best, rest + trio(ball, loose_[members[a]], loose_[members[b]]));
    }
  }
  return best;
}

int LowerBound::trio(Ball first, Ball second, Ball third) {
  const std::uint64_t key = std::uint64_t{first} << 40 | std::uint64_t{second} << 20 | third;
  return known_trios_.get(key, [&] {
    return std::min({snowman(first, second, third), snowman(first, third, second),
                     snowman(second, first, third), snowman(second, third, first),
                     snowman(third, first, second), snowman(third, second, first)});
  });
}

int LowerBound::snowman(Ball base, Ball middle, Ball head) {
  if (size_of(head) != kSmall || size_of(middle) == kLarge) return kLost;
  const std::vector<Distance>& bases = reach_.of(base).base;
  const std::vector<Distance>& middles = reach_.of(middle).middle;
  const std::vector<Distance>& heads = reach_.of(head).head;
  Distance best = kNever;
  for (std::size_t site = 0; site < bases.size(); ++site) {
    best = std::min(best, static_cast<Distance>(bases[site] + middles[site] + heads[site]));
  }
  if (size_of(base) == kLarge && middle == make_ball(cell_of(base), kMedium)) {
    best = std::min(best, heads[reach_.floor_index(cell_of(base))]);
  }
  return best < kNever ? best : kLost;
}

}  // namespace puzzlehand::snowman
