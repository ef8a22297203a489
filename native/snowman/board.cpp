#include "snowman/board.hpp"

#include <stdexcept>

namespace puzzlehand::snowman {
namespace {

constexpr std::size_t kMaxSide = 258;  // 256 playable cells and the wall ring

Cell parse_cell(char letter) {
  if (letter == '#') return kWall;
  if (letter == '.') return kSnow;
  if (letter == '\'') return kGrass;
  if (letter >= '1' && letter <= '7') return static_cast<Cell>(letter - '0');
  throw std::invalid_argument("a cell is one of # . ' and 1 to 7");
}

char letter_of(Cell cell) {
  if (cell == kWall) return '#';
  if (cell == kSnow) return '.';
  return cell == kGrass ? '\'' : static_cast<char>('0' + cell);
}

}  // namespace

Board::Board(const std::vector<std::string>& rows, int player_x, int player_y) {
  if (rows.empty() || rows.size() > kMaxSide || rows[0].size() > kMaxSide) {
    throw std::invalid_argument("the board is empty or too large");
  }
  stride_ = static_cast<int>(rows[0].size()) + 2 * kMargin;
  cells.assign((rows.size() + 2 * kMargin) * stride_, kWall);
  for (int y = 0; y < height(); ++y) {
    if (rows[y].size() != rows[0].size()) throw std::invalid_argument("rows differ in length");
    for (int x = 0; x < width(); ++x) cells[index(x, y)] = parse_cell(rows[y][x]);
  }
  if (player_x < 0 || player_x >= width() || player_y < 0 || player_y >= height()) {
    throw std::invalid_argument("the player is outside the board");
  }
  player = index(player_x, player_y);
  if (pile(cells[player])) throw std::invalid_argument("the player is on a ball");
}

std::vector<std::string> Board::rows() const {
  std::vector<std::string> rows(height(), std::string(width(), '#'));
  for (int y = 0; y < height(); ++y) {
    for (int x = 0; x < width(); ++x) rows[y][x] = letter_of(cells[index(x, y)]);
  }
  return rows;
}

std::vector<Ball> Board::balls() const {
  std::vector<Ball> balls;
  for (int cell = 0; cell < static_cast<int>(cells.size()); ++cell) {
    for (const Cell size : {kSmall, kMedium, kLarge}) {
      if (cells[cell] & size) balls.push_back(make_ball(cell, size));
    }
  }
  return balls;
}

}  // namespace puzzlehand::snowman
