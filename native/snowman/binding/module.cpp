// The Python module puzzlehand.snowman._native. Its types are in _native.pyi.
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "common/binding/bind_batch.hpp"
#include "common/binding/run_search.hpp"
#include "snowman/batch/stage.hpp"
#include "snowman/binding/generate.hpp"
#include "snowman/game.hpp"
#include "snowman/search/solver.hpp"

namespace nb = nanobind;

namespace puzzlehand::snowman {
namespace {

std::vector<std::pair<std::pair<int, int>, int>> balls_of(const Game& game) {
  const Board& board = game.board();
  std::vector<std::pair<std::pair<int, int>, int>> balls;
  for (const Ball ball : game.balls()) {
    balls.push_back({{board.x_of(cell_of(ball)), board.y_of(cell_of(ball))}, size_of(ball)});
  }
  return balls;
}

void bind_game(nb::module_& module) {
  nb::class_<Game>(module, "Game")
      .def("__init__", [](Game* self, const std::vector<std::string>& rows, int x,
                          int y) { new (self) Game(Board(rows, x, y)); })
      .def("clone", [](const Game& game) { return game; })
      .def("rows", [](const Game& game) { return game.board().rows(); })
      .def("player",
           [](const Game& game) {
             const Board& board = game.board();
             return std::pair(board.x_of(board.player), board.y_of(board.player));
           })
      .def("balls", &balls_of)
      .def("preview",
           [](const Game& game, int direction) {
             return static_cast<int>(game.preview(direction).effect);
           })
      .def("step", [](Game& game, int direction) { game.step(direction); })
      .def("play", &Game::play)
      .def("undo", &Game::undo)
      .def("restart", &Game::restart)
      .def("won", &Game::won)
      .def("route", &Game::route)
      .def("pushes", &Game::pushes)
      .def("board_hash", &Game::board_hash);
}

void bind_solver(nb::module_& module) {
  nb::enum_<Measure>(module, "Measure")
      .value("pushes", Measure::kPushes)
      .value("moves", Measure::kMoves);
  module.def(
      "solve",
      [](const Game& game, std::optional<Measure> measure, nb::handle budget, nb::handle progress) {
        // A copy, as another thread may play the game meanwhile.
        return run_search(budget, progress,
                          [measure, board = game.board()](SearchBudget& spending) {
                            return measure ? solve_optimally(board, *measure, spending)
                                           : solve_quickly(board, spending);
                          });
      },
      nb::arg("game"), nb::arg("measure").none(), nb::arg("budget"), nb::arg("progress").none());
}

}  // namespace
}  // namespace puzzlehand::snowman

NB_MODULE(_native, module) {
  // A game that a thread or a cycle still holds at exit is no leak for users to be told of.
  nanobind::set_leak_warnings(false);

  using namespace puzzlehand::snowman;
  bind_game(module);
  bind_solver(module);
  bind_generate(module);
  puzzlehand::bind_batch_of<Stage, Game>(module);
}
