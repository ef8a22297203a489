// Arbitrary boards, sensible or not, through everything that Python can call.
#include <doctest/doctest.h>

#include <random>

#include "snowman/game.hpp"
#include "snowman/search/solver.hpp"

using namespace puzzlehand;
using namespace puzzlehand::snowman;

namespace {

constexpr int kRooms = 400;

Board random_board(std::mt19937& random) {
  static const std::vector<std::string> kPiles = {"",    "1",  "7",    "111", "124",
                                                  "112", "16", "1616", "523", "6161616161"};
  const int width = 1 + random() % 6, height = 1 + random() % 5;
  std::vector<std::string> rows(height, std::string(width, ' '));
  for (std::string& row : rows) {
    for (char& letter : row) letter = "''''''...#"[random() % 10];
  }
  for (const char pile : kPiles[random() % kPiles.size()]) {
    const int y = random() % height;
    rows[y][random() % width] = pile;
  }
  const int x = random() % width, y = random() % height;
  rows[y][x] = "'.#"[random() % 3];
  return Board(rows, x, y);
}

}  // namespace

TEST_CASE("restart retraces any play") {
  std::mt19937 random(1);
  for (int room = 0; room < kRooms; ++room) {
    const Game start(random_board(random));
    Game game = start;
    for (int key = 0; key < 50; ++key) game.play(std::string(1, "RULDRULDWZ"[random() % 10]));
    REQUIRE(game.board_hash() == Game(game.board()).board_hash());
    game.restart();
    REQUIRE(game.board().cells == start.board().cells);
    REQUIRE(game.board_hash() == start.board_hash());
  }
}

TEST_CASE("the three searches agree, and their routes win") {
  std::mt19937 random(2);
  int solved = 0;
  for (int room = 0; room < kRooms; ++room) {
    const Board board = random_board(random);
    SearchBudget budget({});
    const SearchResult results[] = {solve_quickly(board, budget),
                                    solve_optimally(board, Measure::kPushes, budget),
                                    solve_optimally(board, Measure::kMoves, budget)};
    for (const SearchResult& result : results) {
      REQUIRE(result.status == results[0].status);
      Game game(board);
      REQUIRE(game.play(result.route) == result.route.size());
      REQUIRE(game.won() == (result.status == SearchStatus::kSolved));
      REQUIRE(result.route.size() >= results[2].route.size());
    }
    solved += !results[0].route.empty();
  }
  CHECK(solved > 0);
}
