// The Python module puzzlehand.snowman._native. Its types are in _native.pyi.
#include <nanobind/nanobind.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "snowman/game.hpp"

namespace nb = nanobind;

namespace puzzlehand::snowman {
namespace {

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

}  // namespace
}  // namespace puzzlehand::snowman

NB_MODULE(_native, module) {
  using namespace puzzlehand::snowman;
  bind_game(module);
}
