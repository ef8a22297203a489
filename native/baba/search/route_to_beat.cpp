#include "baba/search/route_to_beat.hpp"

#include "baba/search/features.hpp"

namespace puzzlehand::baba {
namespace {

constexpr int kMostLag = 200, kMostLead = 6;

}  // namespace

RouteToBeat::RouteToBeat(Space& space, const std::string& route) : length_(route.size()) {
  if (!is_set()) return;
  Features features(space);
  Region region = space.new_region();
  State state = space.problem().start;
  for (std::size_t moves = 0; moves < route.size(); ++moves) {
    features.read(state, state, space.survey({state, {}, 0, false}, region), region);
    times_[features.context()].left_at = static_cast<int>(moves);
    space.engine().step(state, input_of(route[moves]));
  }
}

int RouteToBeat::cost(std::uint64_t context, std::uint32_t moves) {
  if (!is_set()) return 0;
  Times& times = times_[context];
  const int now = static_cast<int>(moves);
  times.earliest = std::min(times.earliest, now);
  const int behind = times.left_at < 0 ? 0 : std::max(0, now - times.left_at);
  // Ahead of the route, the lead counts for the state.
  const int lead = times.left_at < 0 ? 0 : std::clamp((times.left_at - now) / 4, 0, kMostLead);
  return kMostLead - lead + std::min(kMostLag, behind + now - times.earliest);
}

}  // namespace puzzlehand::baba
