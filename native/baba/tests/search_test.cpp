// Every shortcut of the searches, held to the engine and to plain breadth-first search.
#include <doctest/doctest.h>

#include <cstdlib>
#include <deque>
#include <unordered_set>

#include "baba/search/searches.hpp"
#include "baba/search/shorten.hpp"
#include "baba/search/space.hpp"
#include "baba/search/win_bound.hpp"
#include "baba/tests/random_levels.hpp"

using namespace puzzlehand;
using namespace puzzlehand::baba;
using namespace puzzlehand::baba::testing;

namespace {

constexpr int kNoRoute = -1, kTooLarge = -2;

// Set PUZZLEHAND_RANDOM_LEVELS for a longer hunt.
unsigned yard_count() {
  const char* const asked = std::getenv("PUZZLEHAND_RANDOM_LEVELS");
  return asked ? static_cast<unsigned>(std::atoi(asked)) : 150;
}

// Small levels on which the shortcuts mostly apply: one player, a few things, and words that lie in
// sentences or loose. One in three also has words that should switch a shortcut off.
class RandomYard {
 public:
  explicit RandomYard(unsigned seed) : random_(seed), is_odd_(seed % 3 == 0) {
    spec_ = empty_room(kWidth, kHeight);
    for (const Name word : {kFollow, kBack, k3d}) spec_.words[word].type = -1;
    spec_.given = {split("baba is you"), split("bat is stop")};
    if (below(2) == 0) {
      spec_.given.pop_back();
      write("bat is stop", 1, 1, false);
    }
    for (unsigned count = below(3); count > 0; --count) spec_.given.push_back(split(sentence()));
    if (below(2) == 0) write(sentence(), 1 + below(2), 1 + below(kHeight), false);
    if (below(3) == 0) write(sentence(), 1 + below(kWidth), 1, true);
    const std::string subject = pick("baba baba box");
    switch (below(4)) {
      case 0:
        spec_.given.push_back(split("box is win"));
        break;
      case 1:
        write(subject + " is win", 1 + below(3), 2 + below(kHeight - 1), false);
        break;
      case 2:
        write(subject + " is", 1 + below(3), 2 + below(kHeight - 1), false);
        scatter("text_win");
        break;
      default:
        for (const std::string& word : split(subject + " is win")) scatter("text_" + word);
    }
    scatter("baba");
    for (unsigned count = 1 + below(2); count > 0; --count) scatter("box");
    for (unsigned count = below(5); count > 0; --count) scatter("bat");
    if (below(3) == 0) scatter("text_" + (below(2) == 0 ? property() : pick("is and not box bat")));
  }

  const LevelSpec& spec() const { return spec_; }
  unsigned below(std::size_t bound) { return static_cast<unsigned>(random_() % bound); }

 private:
  static constexpr int kWidth = 5, kHeight = 5;

  std::string pick(const std::string& words) {
    const std::vector<std::string> choices = split(words);
    return choices[below(choices.size())];
  }

  std::string property() {
    if (is_odd_ && below(2) == 0) return spec_.words[below(kHas)].spelling;
    return pick("push push push stop sink defeat hot melt open shut weak float you safe");
  }

  std::string sentence() {
    std::string text = pick(is_odd_ ? "baba box box bat text all" : "baba box box bat");
    if (is_odd_ && below(4) == 0) text += pick("on near facing").insert(0, " ") + " box";
    if (below(5) == 0) {
      text += " " + pick(is_odd_ ? "is has make eat" : "is has make");
      return text + " " + pick(is_odd_ ? "baba box bat all text" : "baba box bat");
    }
    std::string object = property();
    if (object == "follow" || object == "back" || object == "3d") object = "push";
    return text + " is " + object;
  }

  void write(const std::string& text, unsigned x, unsigned y, bool down) {
    for (const std::string& word : split(text)) {
      if (x <= kWidth && y <= kHeight) place("text_" + word, x, y);
      ++(down ? y : x);
    }
  }

  // Mostly onto a free cell.
  void scatter(const std::string& name) {
    for (int attempt = 0;; ++attempt) {
      const unsigned x = 1 + below(kWidth), y = 1 + below(kHeight);
      if (attempt == 4 || taken_.count(x * 8 + y) == 0) return place(name, x, y);
    }
  }

  void place(const std::string& name, unsigned x, unsigned y) {
    if (name == "text_back" || name == "text_3d") return;
    taken_.insert(x * 8 + y);
    spec_.units.push_back({name, int(x), int(y), static_cast<int>(below(4))});
  }

  std::mt19937 random_;
  bool is_odd_;
  LevelSpec spec_;
  std::unordered_set<unsigned> taken_;
};

bool is_passed(const State& state) {
  return state.outcome != Outcome::kNone && state.outcome != Outcome::kTransform;
}

// By trying every key in every state.
int fewest_moves(const State& start, Engine& engine) {
  constexpr std::size_t kMostStates = 1500;
  std::unordered_set<std::uint64_t> seen{state_hash(start)};
  std::deque<std::pair<State, int>> open{{start, 0}};
  State child;
  for (; !open.empty(); open.pop_front()) {
    const auto& [parent, moves] = open.front();
    const int inputs = parent.rules->gives(effects(kYou2)) ? kInputCount : int(Input::kWait) + 1;
    for (int code = 0; code < inputs; ++code) {
      child = parent;
      engine.step(child, static_cast<Input>(code));
      if (is_passed(child)) return moves + 1;
      if (child.outcome == Outcome::kNone && seen.insert(state_hash(child)).second) {
        open.emplace_back(child, moves + 1);
      }
    }
    if (seen.size() > kMostStates) return kTooLarge;
  }
  return kNoRoute;
}

State after(State state, const std::string& route, Engine& engine) {
  for (const char letter : route) engine.step(state, input_of(letter));
  return state;
}

Problem passing_from(const State& start) {
  Problem problem{start, {}, {}};
  problem.goal.pass = true;
  return problem;
}

}  // namespace

TEST_CASE("the searches agree with plain breadth-first search") {
  Engine engine;
  unsigned solvable = 0, unsolvable = 0, bounded = 0;
  for (unsigned seed = 0; seed < yard_count(); ++seed) {
    CAPTURE(seed);
    const Level level(RandomYard(seed).spec());
    const Problem problem = passing_from(level.start());
    const int truth = fewest_moves(problem.start, engine);
    if (truth == kTooLarge) continue;
    SearchBudget budget({});
    const SearchResult shortest = search_by_moves(problem, 0, budget);
    for (const SearchResult& result :
         {shortest, search_by_actions(problem, budget), search_by_novelty(problem, budget)}) {
      REQUIRE((result.status == SearchStatus::kUnsolvable) == (truth == kNoRoute));
      REQUIRE(is_passed(after(problem.start, result.route, engine)) == (truth != kNoRoute));
    }
    const Words words(problem.start);
    const std::uint32_t bound = WinBound(problem, words).turns_left(problem.start);
    bounded += bound > 1;
    ++(truth == kNoRoute ? unsolvable : solvable);
    if (truth == kNoRoute) continue;
    REQUIRE(shortest.optimal);
    REQUIRE(static_cast<int>(shortest.route.size()) == truth);
    REQUIRE(static_cast<int>(bound) <= truth);
  }
  CHECK(std::min({solvable, unsolvable, bounded}) > yard_count() / 20);
}

TEST_CASE("a plain push leaves the units and the text as the engine would") {
  Engine engine;
  unsigned plain = 0;
  for (unsigned seed = 0; seed < yard_count() * 4; ++seed) {
    CAPTURE(seed);
    RandomYard yard(seed);
    const Level level(yard.spec());
    State state = level.start();
    for (int turn = 0; turn < 6 && state.outcome == Outcome::kNone; ++turn) {
      const Problem problem = passing_from(state);
      Space space(problem);
      State parent = state;
      space.each_child(parent, false, Walks::kAnyLength, [&](const Space::Child& child) {
        if (!child.is_plain) return true;
        ++plain;
        const std::string route = space.route_of({child.action});
        State played = after(problem.start, route, engine);
        REQUIRE(route.size() == child.moves);
        REQUIRE(played.outcome == Outcome::kNone);
        REQUIRE(played.rules->text() == child.state.rules->text());
        REQUIRE(played.board.slots() == child.state.board.slots());
        for (Slot slot = 0; slot < played.board.slots(); ++slot) {
          REQUIRE(played.board[slot].cell == child.state.board[slot].cell);
          REQUIRE(played.board[slot].is(kRemoved) == child.state.board[slot].is(kRemoved));
        }
        REQUIRE_FALSE(engine.step(played, Input::kWait));
        return true;
      });
      REQUIRE(state_hash(parent) == state_hash(state));
      for (int key = 0; key < 4; ++key) engine.step(state, static_cast<Input>(yard.below(4)));
    }
  }
  CHECK(plain > yard_count());
}

TEST_CASE("a route found by stumbling about is shortened, and still passes") {
  Engine engine;
  std::size_t before = 0, shortened = 0;
  for (unsigned seed = 0; seed < yard_count(); ++seed) {
    CAPTURE(seed);
    RandomYard yard(seed);
    const Level level(yard.spec());
    State state = level.start();
    std::string route;
    while (route.size() < 200 && state.outcome == Outcome::kNone) {
      route += "RULDW"[yard.below(5)];
      engine.step(state, input_of(route.back()));
    }
    if (!is_passed(state)) continue;
    SearchBudget budget({});
    const std::string result = shorten(passing_from(level.start()), route, budget, 20'000);
    REQUIRE(is_passed(after(level.start(), result, engine)));
    REQUIRE(result.size() <= route.size());
    before += route.size();
    shortened += result.size();
  }
  CHECK(shortened * 4 < before);
}
