#include "snowman/game.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "common/board_hash.hpp"

namespace puzzlehand::snowman {
namespace {

struct UnitKind {
  Cell bit;
  std::uint64_t hashed_name;
};

constexpr std::uint64_t kPlayerName = name_hash("player");
constexpr UnitKind kUnitKinds[] = {{kSmall, name_hash("small")},
                                   {kMedium, name_hash("medium")},
                                   {kLarge, name_hash("large")},
                                   {kSnow, name_hash("snow")},
                                   {kWall, name_hash("wall")}};

constexpr int is_unfinished(Cell cell) { return pile(cell) && cell != kSnowman; }

}  // namespace

Game::Game(Board start) : board_(std::move(start)), balls_(board_.balls()) {
  for (int y = 0; y < board_.height(); ++y) {
    for (int x = 0; x < board_.width(); ++x) {
      const int index = board_.index(x, y);
      unfinished_piles_ += is_unfinished(board_.cells[index]);
      cells_hash_ += cell_hash(index);
    }
  }
}

std::uint64_t Game::board_hash() const {
  const int player = board_.player;
  return cells_hash_ + unit_hash(kPlayerName, board_.x_of(player), board_.y_of(player), 0);
}

Press Game::preview(int direction) const {
  if (direction < 0 || direction >= kDirections) throw std::invalid_argument("no such direction");
  const int offset = board_.offset(direction);
  const Cell next = board_.cells[board_.player + offset];
  const Cell beyond = board_.cells[board_.player + 2 * offset];
  return won() ? Press{Effect::kRoomComplete, next, beyond} : press(next, beyond);
}

Effect Game::step(int direction) {
  const Press result = preview(direction);
  if (is_blocked(result.effect)) return result.effect;

  const int next = board_.player + board_.offset(direction);
  const int beyond = next + board_.offset(direction);
  history_.push_back({static_cast<std::uint8_t>(direction), result.effect, board_.cells[next],
                      board_.cells[beyond]});
  if (result.effect != Effect::kWalk) move_ball(next, result.next, beyond, result.beyond);
  if (moves_player(result.effect)) board_.player = next;
  return result.effect;
}

std::size_t Game::play(std::string_view route) {
  if (route.find_first_not_of("RULDWZ") != std::string_view::npos) {
    throw std::invalid_argument("a route holds only U D L R W and Z");
  }
  std::size_t played = 0;
  for (const char letter : route) {
    if (letter == 'Z') {
      undo();
    } else if (won()) {
      break;
    } else if (letter != 'W') {
      step(static_cast<int>(kDirectionLetters.find(letter)));
    }
    ++played;
    if (won()) break;
  }
  return played;
}

bool Game::undo() {
  if (history_.empty()) return false;
  const Turn turn = history_.back();
  history_.pop_back();
  const int offset = board_.offset(turn.direction);
  if (moves_player(turn.effect)) board_.player -= offset;
  if (turn.effect != Effect::kWalk) {
    const int next = board_.player + offset;
    move_ball(next + offset, turn.beyond_before, next, turn.next_before);
  }
  return true;
}

void Game::restart() {
  while (undo()) {
  }
}

std::string Game::route() const {
  std::string letters;
  for (const Turn& turn : history_) letters += kDirectionLetters[turn.direction];
  return letters;
}

std::size_t Game::pushes() const {
  return std::count_if(history_.begin(), history_.end(),
                       [](const Turn& turn) { return turn.effect != Effect::kWalk; });
}

void Game::move_ball(int from, Cell from_holds, int to, Cell to_holds) {
  const Ball ball = make_ball(from, top_ball(board_.cells[from]));
  *std::find(balls_.begin(), balls_.end(), ball) = make_ball(to, top_ball(to_holds));
  set_cell(from, from_holds);
  set_cell(to, to_holds);
}

void Game::set_cell(int index, Cell cell) {
  unfinished_piles_ += is_unfinished(cell) - is_unfinished(board_.cells[index]);
  cells_hash_ -= cell_hash(index);
  board_.cells[index] = cell;
  cells_hash_ += cell_hash(index);
}

std::uint64_t Game::cell_hash(int index) const {
  std::uint64_t hash = 0;
  for (const UnitKind& kind : kUnitKinds) {
    if (board_.cells[index] & kind.bit) {
      hash += unit_hash(kind.hashed_name, board_.x_of(index), board_.y_of(index), 0);
    }
  }
  return hash;
}

}  // namespace puzzlehand::snowman
