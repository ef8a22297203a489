#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "baba/binding/binding.hpp"
#include "baba/search/referee.hpp"
#include "baba/search/solver.hpp"
#include "common/binding/run_search.hpp"

namespace puzzlehand::baba {
namespace {

namespace nb = nanobind;

// It keeps the level alive, and a copy of the state, as another thread may play the game meanwhile.
struct BoundProblem : Problem {
  explicit BoundProblem(const Game& game) : Problem{game.state(), {}, {}}, level(game.level()) {}

  Cell cell_at(int x, int y) const {
    if (!level->grid.contains(x, y)) throw nb::value_error("a cell is off the board");
    return level->grid.cell(x, y);
  }

  void want_words(Goal::Wording wording, const std::vector<std::string>& spellings) {
    std::vector<Name> words;
    for (const std::string& spelling : spellings) words.push_back(level->vocabulary.word(spelling));
    const SentenceSize size = measure_sentence(level->vocabulary, words.data(), words.size());
    if (words.empty() || (wording != Goal::Wording::kLinedUp && size.length != words.size())) {
      throw nb::value_error("those words are not a sentence");
    }
    goal.wording = wording;
    goal.words = std::move(words);
    goal.lines.clear();
  }

  void aim_at(const std::vector<std::tuple<int, int, bool>>& lines, bool pinned) {
    const int last = static_cast<int>(goal.words.size()) - 1;
    for (const auto& [x, y, down] : lines) {
      const Cell first = cell_at(x, y);
      cell_at(down ? x : x + last, down ? y + last : y);
      goal.lines.push_back({first, down ? kDown : kRight});
    }
    goal.pinned = pinned;
  }

  void confine(const std::vector<std::uint32_t>& fixed_ids, bool keep_control,
               bool no_other_rules) {
    for (const std::uint32_t id : fixed_ids) {
      if (const Slot slot = start.board.find(id); slot != kNoSlot) scope.fixed.push_back(slot);
    }
    scope.keep_control = keep_control;
    scope.no_other_rules = no_other_rules;
  }

  bool is_solved_in(const Game& game) const {
    return game.level() == level && Referee(*this).judge(game.state()) == Verdict::kReached;
  }

  std::shared_ptr<const Level> level;
};

template <SearchResult (*search)(const Problem&, SearchBudget&)>
nb::tuple run(const BoundProblem problem, nb::handle budget, nb::handle progress) {
  return run_search(budget, progress,
                    [&](SearchBudget& spending) { return search(problem, spending); });
}

// Also returns the route that looked best when the budget ran out.
nb::tuple steer(const BoundProblem problem, double weight, nb::handle budget, nb::handle progress) {
  if (!(weight >= 0 && weight <= 1000)) throw nb::value_error("the weight must be 0 to 1000");
  SearchResult result;
  const nb::tuple solution = run_search(budget, progress, [&](SearchBudget& spending) {
    return result = solve_by_moves(problem, weight, spending);
  });
  return nb::make_tuple(solution, result.route);
}

}  // namespace

void bind_search(nb::module_& module) {
  using namespace nb::literals;
  nb::enum_<Goal::Wording>(module, "Wording")
      .value("made", Goal::Wording::kMade)
      .value("broken", Goal::Wording::kBroken)
      .value("lined_up", Goal::Wording::kLinedUp);
  nb::class_<BoundProblem>(module, "Problem")
      .def(nb::init<const Game&>())
      .def("want_pass", [](BoundProblem& self) { self.goal.pass = true; })
      .def("want_cell",
           [](BoundProblem& self, int x, int y) { self.goal.cell = self.cell_at(x, y); })
      .def("want_words", &BoundProblem::want_words)
      .def("aim_at", &BoundProblem::aim_at)
      .def("confine", &BoundProblem::confine)
      .def("limit_rule_changes",
           [](BoundProblem& self, int most) { self.scope.max_rule_changes = most; })
      .def("is_solved_in", &BoundProblem::is_solved_in)
      .def("explore", &run<solve_quickly>, "budget"_a, "progress"_a.none())
      .def("exhaust", &run<solve_by_actions>, "budget"_a, "progress"_a.none())
      .def("steer", &steer, "weight"_a, "budget"_a, "progress"_a.none());
}

}  // namespace puzzlehand::baba
