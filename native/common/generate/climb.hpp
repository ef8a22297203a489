// Finding a level of a given depth by hill climbing: small random changes to a few sketches.
//
// A game takes part through a `Designer`, which has:
//
//   Sketch                        `floor`, `start`, and each_move, each_event and without_walks
//   settings()                    a ClimbSettings
//   draw(random)                  a new sketch, which may be no good
//   change(sketch, random)        one small change
//   tidy(sketch)                  repairs what changes have upset; false if it cannot be played
//   may_start_at(position)
//   place_player(sketch, random)  undoes `without_walks`
//   cost(sketch)                  in points, of its floor and pieces
//   unmet(graph, start)           how many of the level's demands, besides depth, are not met
//   strip(sketch, try_instead)    offers simpler sketches; `try_instead` takes one or returns false
#pragma once

#include <cstdlib>
#include <functional>
#include <optional>

#include "common/generate/position_graph.hpp"
#include "common/generate/random.hpp"

namespace puzzlehand::generate {

// Scores are whole points, as floating point may round differently from machine to machine.
constexpr int kPointsPerTurningPoint = 100;

// 100 times the binary logarithm, straight between the powers of two.
constexpr int log_points(std::uint64_t number) {
  int power = 0;
  while (number >> (power + 1)) ++power;
  return 100 * (power - 1) + static_cast<int>(100 * number >> power);
}

// All work is counted in positions, so the same seed gives the same level on any machine.
struct ClimbSettings {
  int candidates = 8;
  int work_per_round = 4000;  // On each of them.
  int patience = 150'000;     // The work to spend in vain, for each turning point reached so far.
  int temperature = 25;       // A loss of this many points is accepted half the time.

  // A level with few positions that can still be won is a forced line: long, perhaps, but easy.
  int least_winnable = 0;
  int points_per_doubling = 50;  // Of those positions, up to `enough_winnable`.
  int enough_winnable = 2000;
  int cheap_positions = 300;  // More than about so many are charged for, as they cost time.

  // For levels that leave the player many choices, at the price of a slower climb.
  static constexpr ClimbSettings with_choices(int depth) {
    ClimbSettings settings;
    settings.least_winnable = 12 * depth;
    settings.points_per_doubling = 130;
    settings.enough_winnable = 25 * depth;
    settings.cheap_positions = 150 * depth;
    settings.work_per_round = 3 * settings.cheap_positions;
    settings.patience = 200 * settings.cheap_positions;
    return settings;
  }
};

template <typename Sketch>
struct Found {
  Sketch sketch;
  Measures measures;
};

template <typename Designer>
class Climb {
 public:
  using Sketch = typename Designer::Sketch;
  using Position = typename Sketch::Position;

  // `pause` is called many times a second, and may throw to end the search.
  Climb(const Designer& designer, int depth, std::uint64_t seed, std::function<void()> pause)
      : designer_(designer),
        settings_(designer.settings()),
        depth_(depth),
        random_(seed),
        pause_(std::move(pause)) {}

  // Nothing, if `most_work` is spent first.
  std::optional<Found<Sketch>> run(std::uint64_t most_work) {
    while (work_ < most_work) {
      if (std::optional<Sketch> sketch = climb(most_work)) {
        strip(*sketch);
        return Found<Sketch>{*sketch, measure_exactly(*sketch)};
      }
    }
    return std::nullopt;
  }

 private:
  static constexpr int kPointsPerUnmetDemand = 500;

  struct Candidate {
    Sketch sketch;
    PositionId positions = 200;
    int distance = 0;
    int score = -1'000'000;
    bool is_drawn = false;
  };

  // Most starts lead to nothing very deep, so this gives up once it stops improving.
  std::optional<Sketch> climb(std::uint64_t most_work) {
    std::vector<Candidate> candidates(settings_.candidates);
    int best_score = candidates[0].score;
    for (std::uint64_t give_up = work_ + 10 * settings_.patience;
         work_ < std::min(give_up, most_work);) {
      pause_();
      for (Candidate& candidate : candidates) {
        for (const std::uint64_t end = work_ + settings_.work_per_round; work_ < end;) {
          if (try_a_change(candidate)) return candidate.sketch;
        }
        if (candidate.score < best_score + kPointsPerTurningPoint / 2) continue;
        best_score = candidate.score;
        give_up = work_ + settings_.patience * std::max(10, candidate.distance);
      }
      Candidate& one = candidates[random_.below(settings_.candidates)];
      Candidate& other = candidates[random_.below(settings_.candidates)];
      one = other = one.score > other.score ? one : other;
    }
    return std::nullopt;
  }

  // Whether the candidate is now a level of the depth that is wanted.
  bool try_a_change(Candidate& candidate) {
    work_ += 2;
    Sketch sketch = candidate.is_drawn ? candidate.sketch : designer_.draw(random_);
    if (candidate.is_drawn) {
      do {
        designer_.change(sketch, random_);
      } while (random_.one_in(2));
    }
    if (!designer_.tidy(sketch) || !std::memcmp(&sketch, &candidate.sketch, sizeof sketch))
      return false;
    if (!explore(sketch, 2 * candidate.positions + 100)) return false;

    const PositionId start = best_start();
    const int distance = graph_.distance(start);
    sketch.start = graph_[start];
    int score = kPointsPerTurningPoint * std::min(distance, depth_) + points_for_positions() -
                designer_.cost(sketch);
    const int chance = log_points(1024) - log_points(random_.between(1, 1024));
    const int least = candidate.score - settings_.temperature * chance / 100;
    if (score < least && distance < depth_) return false;
    const int unmet = designer_.unmet(graph_, start);
    score -= kPointsPerUnmetDemand * unmet;
    const bool is_deep = distance >= depth_ && unmet == 0 && has_choices();
    if (score < least && !is_deep) return false;
    Designer::place_player(sketch, random_);
    candidate = {sketch, graph_.size(), distance, score, true};
    // The new start may lead to fewer positions than the old one.
    return is_deep && explore(sketch) && has_choices();
  }

  // Of all the positions just explored, the one whose distance is nearest the depth that is wanted.
  PositionId best_start() const {
    const auto miss = [&](PositionId id) { return std::abs(graph_.distance(id) - depth_); };
    PositionId best = 0;
    for (PositionId id = 1; id < graph_.size(); ++id) {
      if (miss(id) < miss(best) && Designer::may_start_at(graph_[id])) best = id;
    }
    return best;
  }

  bool has_choices() const { return graph_.count_winnable() >= settings_.least_winnable; }

  int points_for_positions() const {
    const int winnable = std::min(graph_.count_winnable(), settings_.enough_winnable);
    return settings_.points_per_doubling * log_points(winnable + 10) / 100 -
           3 * log_points(graph_.size() + settings_.cheap_positions);
  }

  void strip(Sketch& sketch) {
    explore(sketch);
    const int distance = graph_.distance(0);
    designer_.strip(sketch, [&](Sketch simpler) {
      pause_();
      if (!designer_.tidy(simpler) || !explore(simpler)) return false;
      if (graph_.distance(0) < depth_ || graph_.distance(0) > distance) return false;
      if (designer_.unmet(graph_, 0) > 0 || !has_choices()) return false;
      sketch = simpler;
      return true;
    });
  }

  bool explore(const Sketch& sketch, PositionId most = kNoPosition) {
    // This bounds the time and memory that proving a level's par takes.
    const PositionId most_ever = 800 * std::min(depth_, 40);
    const bool can_win = graph_.explore(sketch, std::min(most, most_ever));
    work_ += graph_.size();
    return can_win;
  }

  Measures measure_exactly(const Sketch& sketch) {
    explore(sketch);
    return measure(sketch.start, [&](const Position& now, auto&& visit) {
      sketch.each_move(now, [&](const Position& next, const MoveResult& move) {
        if (move.won || graph_.can_win_from(sketch.without_walks(next))) visit(next, move);
      });
    });
  }

  Designer designer_;
  ClimbSettings settings_;
  int depth_;
  Random random_;
  std::function<void()> pause_;
  PositionGraph<Position> graph_;
  std::uint64_t work_ = 0;
};

}  // namespace puzzlehand::generate
