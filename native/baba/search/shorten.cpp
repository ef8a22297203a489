// Two ways to shorten a route take turns: leaving out stretches of it, which removes pushes that
// served nothing, and searching the states around it, which straightens and reorders the rest.
#include "baba/search/shorten.hpp"

#include "baba/search/macro_runner.hpp"
#include "baba/search/state_keys.hpp"
#include "common/bucket_queue.hpp"

namespace puzzlehand::baba {
namespace {

// How many of a plan's steps may fail before the rest is given up.
constexpr int kMostFailures = 6;
// The actions tried around a route, for each of its moves. Once that finds nothing, it is widened.
constexpr std::uint64_t kFirstReach = 30, kWidening = 8;

class Shortener {
 public:
  Shortener(const Problem& problem, std::string route, SearchBudget& budget, std::uint64_t effort)
      : problem_(problem),
        budget_(budget),
        effort_(effort),
        route_(std::move(route)),
        space_(problem),
        referee_(problem),
        prefix_(space_, referee_, budget),
        trial_(space_, referee_, budget) {}

  std::string run() {
    for (std::uint64_t reach = kFirstReach; route_.size() > 1 && has_effort_left();) {
      const std::size_t before = route_.size();
      leave_out(true);
      if (has_restless_walks_) leave_out(false);
      search_around(reach * route_.size());
      if (route_.size() < before) continue;
      if (reach > kFirstReach) break;
      reach *= kWidening;
    }
    return route_;
  }

 private:
  // A key, and where the player was when it was pressed.
  struct Step {
    Cell from;
    Input input;
  };
  struct Edge {
    std::uint32_t to, moves;
    Action action;
  };
  struct Vertex {
    StateId state;
    std::uint32_t first_edge = 0, edge_end = 0;
    std::uint32_t moves = Walks::kAnyLength, previous = 0;
    Action action{};
  };

  bool has_effort_left() const { return spent_ < effort_ && !budget_.is_overdue(); }

  // Takes the route if it is shorter and, played key by key, within the problem.
  bool adopt(const std::vector<Action>& actions) {
    const std::string route = space_.route_of(actions);
    spent_ += route.size();
    State state = problem_.start;
    int changes = 0;
    for (std::size_t played = 0; played < std::min(route.size(), route_.size() - 1);) {
      const std::shared_ptr<const RuleSet> rules = state.rules;
      space_.engine().step(state, input_of(route[played++]));
      changes += problem_.scope.max_rule_changes && referee_.differ(*rules, *state.rules);
      const Verdict verdict = referee_.judge(state);
      if (verdict == Verdict::kOutOfPlay || changes > problem_.scope.max_rule_changes.value_or(0)) {
        return false;
      }
      if (verdict == Verdict::kOpen) continue;
      route_ = route.substr(0, played);
      return true;
    }
    return false;
  }

  // The route without the walks of calm states, or without any walks.
  std::vector<Step> plan(bool drops_all_walks) {
    std::vector<Step> steps;
    has_restless_walks_ = false;
    trial_.begin(problem_.start);
    for (const char& letter : route_) {
      const Input input = input_of(letter);
      const bool has_walker = trial_.walker() != kNoSlot;
      const Cell from = has_walker ? trial_.position() : Action::kInPlace;
      const bool is_walk = has_walker && input < Input::kWait && &letter != &route_.back() &&
                           ground_ahead(trial_, {from, input}) == kFloor;
      has_restless_walks_ |= is_walk && !trial_.is_calm();
      if (!is_walk || !(drops_all_walks || trial_.is_calm())) steps.push_back({from, input});
      trial_.press(input);
    }
    spent_ += route_.size();
    return steps;
  }

  Ground ground_ahead(MacroRunner& runner, Step step) const {
    const Grid& grid = problem_.start.level->grid;
    return runner.walks()[grid.next(step.from, static_cast<Direction>(step.input))];
  }

  // Returns false if the step could not be taken, or would have done nothing.
  bool take(MacroRunner& runner, Step step) {
    const std::size_t before = runner.actions().size();
    if (step.input >= Input::kWait || step.from == Action::kInPlace || runner.walker() == kNoSlot) {
      if (!runner.is_calm()) runner.press(step.input);
    } else if (!runner.is_calm() || ground_ahead(runner, step) & kEventful) {
      runner.step_from(step.from, static_cast<Direction>(step.input));
    }
    spent_ += 1 + runner.actions().size() - before;
    return runner.actions().size() > before;
  }

  void leave_out(bool drops_all_walks) {
    std::vector<Step> steps = plan(drops_all_walks);
    const std::uint64_t end = spent_ + (effort_ - std::min(spent_, effort_)) / 2;
    prefix_.begin(problem_.start);
    for (std::size_t first = 0; first < steps.size() && spent_ < end && has_effort_left();) {
      std::size_t count = steps.size() - first - 1;
      for (; count > 0; count -= 1 + count / 4) {
        if (is_shorter_from(steps, first + count)) break;
      }
      if (count > 0 || (first == 0 && is_shorter_from(steps, 0))) {
        steps.erase(steps.begin() + first, steps.begin() + first + count);
        continue;
      }
      take(prefix_, steps[first++]);
    }
  }

  // Whether going on from the prefix with these steps has given a shorter route.
  bool is_shorter_from(const std::vector<Step>& steps, std::size_t next) {
    trial_.begin(prefix_);
    for (int failures = 0; next < steps.size() && failures <= kMostFailures; ++next) {
      failures += !take(trial_, steps[next]);
      if (prefix_.moves() + trial_.moves() >= route_.size()) return false;
      if (trial_.verdict() != Verdict::kOpen) break;
    }
    if (trial_.verdict() != Verdict::kReached) return false;
    std::vector<Action> actions = prefix_.actions();
    actions.insert(actions.end(), trial_.actions().begin(), trial_.actions().end());
    return adopt(actions);
  }

  // Grows a graph breadth first from all states of the route, and takes its shortest path.
  void search_around(std::uint64_t most_edges) {
    StateKeys keys(*problem_.start.level, space_.engine());
    StateTable<std::uint32_t> numbers;
    StateKey key;
    vertices_.assign(1, {kNoState});  // The goal.
    edges_.clear();
    const auto vertex_of = [&](const State& state) {
      keys.write(state, key);
      const auto [id, is_new] = numbers.insert(key, static_cast<std::uint32_t>(vertices_.size()));
      if (is_new) vertices_.push_back({id});
      return numbers.node(id);
    };

    const std::vector<Step> steps = plan(false);
    trial_.begin(problem_.start);
    for (const Step step : steps) {
      vertex_of(trial_.state());
      take(trial_, step);
    }
    const State& end = trial_.state();
    const std::size_t on_route = vertices_.size();
    State state;
    for (std::size_t from = 1; from < vertices_.size() && has_effort_left(); ++from) {
      if (from >= on_route && edges_.size() >= most_edges) break;
      keys.load(numbers.key_of(vertices_[from].state).first, state);
      vertices_[from].first_edge = static_cast<std::uint32_t>(edges_.size());
      space_.each_child(state, false, Walks::kAnyLength, [&](const Space::Child& child) {
        ++spent_;
        const Verdict verdict = referee_.judge(child.state);
        if (verdict == Verdict::kReached) edges_.push_back({0, child.moves, child.action});
        if (verdict == Verdict::kOpen && !moves_a_bystander(child, end)) {
          edges_.push_back({vertex_of(child.state), child.moves, child.action});
        }
        return child.is_plain || !budget_.is_overdue();
      });
      vertices_[from].edge_end = static_cast<std::uint32_t>(edges_.size());
    }
    adopt(shortest_path());
  }

  // Whether it pushes a unit that the route leaves where it was.
  bool moves_a_bystander(const Space::Child& child, const State& end) const {
    if (child.action.from == Action::kInPlace) return false;
    const Board& first = problem_.start.board;
    const Cell cell = problem_.start.level->grid.next(child.action.from, child.action.way());
    for (const Slot slot : first.at(cell)) {
      const auto stays = [&](const Board& board) {
        return slot < first.first_slots() && board[slot].cell == cell && !board[slot].is(kRemoved);
      };
      if (stays(end.board) && !stays(child.state.board) && child.is_plain) return true;
    }
    return false;
  }

  std::vector<Action> shortest_path() {
    BucketQueue open;
    vertices_[1].moves = 0;
    for (open.push(0, 1); !open.empty();) {
      const std::uint32_t moves = open.lowest(), from = open.pop();
      if (moves != vertices_[from].moves) continue;
      for (auto index = vertices_[from].first_edge; index < vertices_[from].edge_end; ++index) {
        const Edge& edge = edges_[index];
        Vertex& to = vertices_[edge.to];
        if (moves + edge.moves >= std::min<std::size_t>(to.moves, route_.size())) continue;
        to.moves = moves + edge.moves;
        to.previous = from;
        to.action = edge.action;
        open.push(to.moves, edge.to);
      }
    }
    std::vector<Action> actions;
    for (std::uint32_t at = 0; vertices_[at].previous != 0; at = vertices_[at].previous) {
      actions.push_back(vertices_[at].action);
    }
    return {actions.rbegin(), actions.rend()};
  }

  const Problem& problem_;
  SearchBudget& budget_;
  const std::uint64_t effort_;
  std::uint64_t spent_ = 0;
  std::string route_;
  Space space_;
  Referee referee_;
  MacroRunner prefix_, trial_;
  bool has_restless_walks_ = false;  // In the route that was last planned.
  std::vector<Vertex> vertices_;
  std::vector<Edge> edges_;
};

}  // namespace

std::string shorten(const Problem& problem, std::string route, SearchBudget& budget,
                    std::uint64_t effort) {
  return Shortener(problem, std::move(route), budget, effort).run();
}

}  // namespace puzzlehand::baba
