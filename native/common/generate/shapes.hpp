// Drawing a floor, and making one longer or shorter.
#pragma once

#include "common/generate/random.hpp"

namespace puzzlehand::generate {

// Joined cells of `board`, at most `size` of them, in no particular shape.
inline Cells draw_patch(Cells board, int size, Random& random) {
  Cells patch = random.pick(board);
  while (--size > 0) patch |= random.pick(around(patch) & board & ~patch);
  return patch;
}

// About `size` cells along a diagonal. Pieces in such a passage must take turns to move, and can
// hardly pass each other, so nearly all very deep levels grow from one.
inline Cells draw_passage(Cells board, int size, Random& random) {
  const int first_way = random.below(kWays);
  const int ways[] = {first_way, (first_way + 1) % kWays};
  // Start in the half of the board from which those ways lead on.
  Cells starts = board;
  for (int step = 0; step < size / 2; ++step) {
    if (const Cells fewer = starts & behind(starts, ways[step % 2])) starts = fewer;
  }
  Cells passage, cell = random.pick(starts);
  for (int step = 0; cell && count(passage) < size; ++step) {
    passage |= (cell | around(cell)) & board;
    cell = ahead(cell, ways[(step + random.one_in(24)) % 2]) & board;
  }
  for (int dents = random.below(3); dents > 0; --dents) {
    passage ^= random.pick(passage & around(~passage));
  }
  return passage;
}

// Cuts the board through a cell, straight or slanting, and moves one side by a step, straight or
// diagonal. This repeats or drops a piece of a passage, which no change of one cell could do.
class Stretch {
 public:
  Stretch(Cells board, Cells through, Random& random)
      : board_(board), way_(random.below(kWays)), diagonal_(random.one_in(2)), side_(through) {
    const int across = (way_ + 1) % kWays;
    const int cut = diagonal_ ? random.below(3) : 0;
    for (Cells before; before != side_;) {
      before = side_;
      side_ |= ahead(before, way_) | ahead(before, across);
      if (cut == 0) side_ |= behind(before, across);
      if (cut == 1) side_ |= behind(before, way_);
      if (cut == 2) {
        side_ |= behind(ahead(before, way_) & board, across);
        side_ |= behind(ahead(before, across) & board, way_);
      }
      side_ &= board;
    }
    shrinks_ = random.one_in(4);
    if (shrinks_) way_ ^= 2;
  }

  // The gap that opens is filled with what was there before.
  Cells of_floor(Cells floor) const {
    return shrinks_ ? of_pieces(floor) : (floor & ~moved(side_)) | moved(floor & side_);
  }
  // The gap stays empty, and what is run over or pushed off the board is lost.
  Cells of_pieces(Cells pieces) const {
    return (pieces & ~side_ & ~moved(side_)) | moved(pieces & side_);
  }

 private:
  Cells moved(Cells cells) const {
    cells = ahead(cells, way_) & board_;
    return diagonal_ ? ahead(cells, (way_ + 1) % kWays) & board_ : cells;
  }

  Cells board_;
  int way_;
  bool diagonal_;
  Cells side_;
  bool shrinks_ = false;
};

}  // namespace puzzlehand::generate
