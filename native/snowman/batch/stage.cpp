#include "snowman/batch/stage.hpp"

namespace puzzlehand::snowman {

Stage::Stage(const Game& game, const Canvas& canvas, const Legend& legend)
    : start_(game),
      canvas_(canvas),
      inside_(canvas.ink(legend, "inside")),
      wall_(canvas.ink(legend, "wall")),
      snow_(canvas.ink(legend, "snow")),
      player_(canvas.ink(legend, "player")),
      balls_{canvas.ink(legend, "small"), canvas.ink(legend, "medium"),
             canvas.ink(legend, "large")} {}

Standing Stage::step(State& state, int action, Workspace& /*workspace*/) const {
  state.step(action);
  return state.won() ? Standing::kPassed : Standing::kPlaying;
}

void Stage::draw(const State& state, std::uint8_t* planes) const {
  const Board& board = state.board();
  const Placing columns = canvas_.across({0, board.width()}, board.x_of(board.player));
  const Placing rows = canvas_.down({0, board.height()}, board.y_of(board.player));

  // Copies, since a byte written to the planes might for all the compiler knows change a member.
  const Ink inside = inside_, wall = wall_, snow = snow_;
  const int width = columns.seen.end - columns.seen.first;
  for (int y = rows.seen.first; y < rows.seen.end; ++y) {
    const Cell* const cells = &board.cells[board.index(columns.seen.first, y)];
    std::uint8_t* const row =
        planes + canvas_.cell(columns.seen.first + columns.shift, y + rows.shift);
    for (int x = 0; x < width; ++x) {
      const Cell cell = cells[x];
      inside.put(row + x);
      row[wall.plane_start + x] = (cell & kWall) != 0;
      row[snow.plane_start + x] = (cell & kSnow) != 0;
    }
  }

  const auto put = [&](Ink ink, int cell) {
    const int x = board.x_of(cell) + columns.shift, y = board.y_of(cell) + rows.shift;
    if (canvas_.contains(x, y)) ink.put(planes + canvas_.cell(x, y));
  };
  for (const Ball ball : state.balls()) put(balls_[size_of(ball) / 2], cell_of(ball));
  put(player_, board.player);
}

}  // namespace puzzlehand::snowman
