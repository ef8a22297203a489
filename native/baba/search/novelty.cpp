#include "baba/search/novelty.hpp"

#include <numeric>

namespace puzzlehand::baba {
namespace {

constexpr std::uint64_t kAnywhere = 0;

// Four times the binary logarithm, roughly, in whole numbers so that all platforms search alike.
int cost_of(std::uint32_t count) {
  int cost = 8;
  for (; count >= 8; count /= 2) cost += 4;
  for (; count < 4; count *= 2) cost -= 4;
  return cost + static_cast<int>(count - 4);
}

}  // namespace

Novelty::Scores Novelty::score(const State& parent, const State& child, const Walks* walks) {
  features_.read(parent, child, walks);
  const std::uint32_t rank = ranks_.remember(
      features_.situation, [&] { return count_rarest(kAnywhere, features_.facts(child)); });
  const int damage = taste_.cornering * features_.cornered;
  const int situation = taste_.rarity * cost_of(rank) / 4 + damage;

  Scores scores{};
  scores[kWriting] = situation + writing_cost(parent, child);
  scores[kPhrasing] = situation + phrasing_cost();
  scores[kRoaming] = damage + cost_of(count_rarest(kAnywhere, features_.arrivals));
  return scores;
}

std::uint32_t Novelty::count_rarest(std::uint64_t setting,
                                    const std::vector<std::uint64_t>& features) {
  std::uint32_t rarest = Tally::kMost;
  for (const std::uint64_t feature : features) {
    rarest = std::min(rarest, counts_.count(combine(setting, feature)));
  }
  return rarest;
}

int Novelty::writing_cost(const State& parent, const State& child) {
  const std::uint64_t situation = features_.situation;
  int best = taste_.no_sentence + cost_of(count_rarest(situation, features_.arrivals));
  for (const Draft& draft : drafts_.advanced(parent, child)) {
    const int handicap = taste_.nearness * cost_of(draft.pushes + 1) / 4 +
                         (draft.object == kWin || draft.object == kYou ? 0 : taste_.side_issue);
    if (handicap >= best) continue;
    const std::uint64_t stage = combine(situation + draft.pushes, draft.identity);
    best = std::min(best, handicap + cost_of(counts_.count(stage)));
  }
  return best;
}

int Novelty::phrasing_cost() {
  const auto &links = features_.links, &zones = features_.zones;
  const std::uint64_t situation = features_.situation;
  const std::uint64_t parts = std::accumulate(links.begin(), links.end(), std::uint64_t{0});
  const std::uint64_t phrasing =
      combine(situation, std::accumulate(zones.begin(), zones.end(), parts));
  const std::uint32_t rank = ranks_.remember(phrasing, [&] {
    return std::min({counts_.count(mix(situation)), count_rarest(situation, links),
                     count_rarest(situation, zones)});
  });
  return cost_of(rank) + cost_of(count_rarest(phrasing, features_.arrivals));
}

}  // namespace puzzlehand::baba
