#include "snowman/batch/stage.hpp"

namespace puzzlehand::snowman {

Stage::Stage(const Game& game, const Canvas& canvas)
    : start_(game),
      canvas_(canvas),
      cell_planes_{{{kWall, canvas.plane("wall")},
                    {kSnow, canvas.plane("snow")},
                    {kSmall, canvas.plane("small")},
                    {kMedium, canvas.plane("medium")},
                    {kLarge, canvas.plane("large")}}},
      inside_plane_(canvas.plane("inside")),
      player_plane_(canvas.plane("player")) {
  canvas.require_room(game.board().width(), game.board().height());
}

Standing Stage::step(State& state, int action) const {
  state.step(action);
  return state.won() ? Standing::kPassed : Standing::kPlaying;
}

void Stage::draw(const State& state, std::uint8_t* planes) const {
  const Board& board = state.board();
  const int width = board.width(), height = board.height();
  for (int y = 0; y < height; ++y) {
    const Cell* const cells = &board.cells[board.index(0, y)];
    std::uint8_t* const row = planes + canvas_.cell(0, y);
    std::fill_n(row + inside_plane_, width, std::uint8_t{1});
    for (const auto& [bit, plane] : cell_planes_) {
      for (int x = 0; x < width; ++x) row[plane + x] = (cells[x] & bit) != 0;
    }
  }
  planes[player_plane_ + canvas_.cell(board.x_of(board.player), board.y_of(board.player))] = 1;
}

}  // namespace puzzlehand::snowman
