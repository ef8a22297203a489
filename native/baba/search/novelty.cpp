#include "baba/search/novelty.hpp"

#include <numeric>

namespace puzzlehand::baba {
namespace {

constexpr std::uint64_t kAnywhere = 0;
// Beyond these, worse is no different.
constexpr int kMostHemmedIn = 8, kMostMoved = 80, kMostDamage = 200, kMostSettingCost = 255;

std::uint64_t sum_of(const Features::List& list) {
  return std::accumulate(list.begin(), list.end(), std::uint64_t{0});
}

}  // namespace

int cost_of(std::uint32_t count) {
  int cost = 8;
  for (; count >= 8; count /= 2) cost += 4;
  for (; count < 4; count *= 2) cost -= 4;
  return cost + static_cast<int>(count - 4);
}

Novelty::Scores Novelty::score(const State& parent, const State& child, Slot walker, Region& region,
                               bool looks_for_sentences) {
  features_.read(parent, child, walker, region);
  const std::uint64_t stage = mix(sum_of(features_.stage) + 1);
  const std::uint64_t setting = combine(stage, features_.situation);
  const auto costs =
      static_cast<int>(settings_.remember(setting, [&] { return rate_setting(child, stage); }));

  int& most_freedom = most_freedom_[features_.access];
  most_freedom = std::max(most_freedom, features_.freedom);
  const int hemmed_in = std::min(kMostHemmedIn, most_freedom - features_.freedom);
  const int damage = std::min(kMostDamage, weights_.cornering * features_.cornered +
                                               weights_.loss * features_.lost) +
                     (features_.player == kNoSlot ? weights_.no_player : 0);
  const int for_steps = costs / 256 + damage + weights_.step_freedom * hemmed_in / 4;
  const int for_macros = costs % 256 + damage + weights_.macro_freedom * hemmed_in / 4;

  const std::uint64_t context = features_.context();
  int writing = weights_.no_sentence + cost_of(count_rarest(context, features_.arrivals));
  if (looks_for_sentences) writing = sentence_cost(parent, child, context, writing);
  Scores scores{};
  scores[kWriting] = for_steps + writing;
  scores[kPhrasing] = for_steps + phrasing_cost(context);
  scores[kRoaming] = damage + cost_of(count_rarest(kAnywhere, features_.arrivals));
  scores[kMacros] = for_macros + macro_cost(setting);
  return scores;
}

std::uint32_t Novelty::count_rarest(std::uint64_t context, const Features::List& features) {
  std::uint32_t rarest = HashCounts::kMost;
  for (const std::uint64_t feature : features) {
    rarest = std::min(rarest, counts_.count(combine(context, feature)));
  }
  return rarest;
}

std::uint32_t Novelty::rate_setting(const State& state, std::uint64_t stage) {
  const Features::List& facts = features_.facts(state);
  const int of_stage = cost_of(ranks_.remember(stage, [&] {
    return std::min(counts_.count(mix(1)), count_rarest(kAnywhere, features_.stage));
  }));
  const int of_situation = cost_of(
      ranks_.remember(mix(features_.situation), [&] { return count_rarest(kAnywhere, facts); }));
  const int of_both = cost_of(count_rarest(stage, facts));
  const int distance = weights_.obstacle * obstacles_.count(state, features_.player);
  const auto cost = [&](const Weights::Ranks& weights) {
    const int ranks =
        weights.stage * of_stage + weights.situation * of_situation + weights.both * of_both;
    return static_cast<std::uint32_t>(std::min(1 + distance + ranks / 4, kMostSettingCost));
  };
  return cost(weights_.for_steps) * 256 + cost(weights_.for_macros);
}

int Novelty::sentence_cost(const State& parent, const State& child, std::uint64_t context,
                           int most) {
  int best = most;
  for (const NearSentence& sentence : sentences_.advanced(parent, child)) {
    const int handicap =
        weights_.nearness * cost_of(sentence.pushes + 1) / 4 +
        (sentence.object == kWin || sentence.object == kYou ? 0 : weights_.side_issue);
    if (handicap >= best) continue;
    const std::uint64_t progress = combine(context + sentence.pushes, sentence.identity);
    best = std::min(best, handicap + cost_of(counts_.count(progress)));
  }
  return best;
}

int Novelty::phrasing_cost(std::uint64_t context) {
  const auto &links = features_.links, &zones = features_.zones;
  const std::uint64_t phrasing = combine(context, sum_of(links) + sum_of(zones));
  const std::uint32_t rank = ranks_.remember(phrasing, [&] {
    return std::min(
        {counts_.count(mix(context)), count_rarest(context, links), count_rarest(context, zones)});
  });
  return cost_of(rank) + cost_of(count_rarest(phrasing, features_.arrivals));
}

int Novelty::macro_cost(std::uint64_t setting) {
  const std::uint32_t states = counts_.count(mix(setting + 1));
  const std::uint32_t alike = std::min({states, count_rarest(setting + 1, features_.links),
                                        count_rarest(setting + 1, features_.places)});
  return (weights_.crowding * cost_of(states) + weights_.sameness * cost_of(alike) +
          weights_.disorder * std::min(features_.moved, kMostMoved)) /
         4;
}

}  // namespace puzzlehand::baba
