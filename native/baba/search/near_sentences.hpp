// The three-word sentences that a move has brought nearer to being written.
#pragma once

#include "baba/engine.hpp"

namespace puzzlehand::baba {

// Three tiles and a direction to read them in.
struct NearSentence {
  std::uint64_t identity;
  Name object;
  int pushes;  // To line the tiles up, were nothing in the way.
};

// It learns from the moves it is shown: a tile that has never moved along an axis is taken to be
// unable to, which rules out most sentences. For one thread and one level.
class NearSentences {
 public:
  explicit NearSentences(const Level& level);

  // Valid until the next call.
  const std::vector<NearSentence>& advanced(const State& parent, const State& child);

 private:
  using Point = std::array<int, 2>;
  struct Tile {
    Slot slot;
    Name word;
    Point now, before;
    std::array<bool, 2> is_loose;
    bool has_moved;
  };

  bool gather_tiles(const Board& before, const Board& board);
  void add_sentences(const Tile& verb, const Tile& object, const std::vector<Tile>& subjects,
                     std::size_t along);

  const Level& level_;
  std::vector<Point> points_;               // For each cell.
  std::vector<std::array<bool, 2>> loose_;  // For each first slot, and one for all later ones.
  std::vector<Tile> subjects_, moved_subjects_, verbs_, objects_;
  std::vector<NearSentence> found_;
};

}  // namespace puzzlehand::baba
