// A small level as sets of cells, played with the few words that the generator uses.
//
// The generator tries millions of levels, far more than the engine could load. A sketch only finds
// candidates: each is then solved on the engine, and dropped if the two disagree.
#pragma once

#include <array>

#include "common/generate/measure.hpp"

namespace puzzlehand::baba::sketching {

using namespace generate;

// The nouns come first, and the first of them is the wall.
constexpr int kNouns = 4;
constexpr int kWallNoun = 0;
enum Word : int { kIs = kNouns, kYou, kWin, kStop, kPush, kDefeat, kSink, kWords, kNoWord = -1 };
constexpr int kReadingWays[] = {0, 3};

// One bit for each NOUN IS WORD.
using Rules = std::uint64_t;
constexpr Rules rule(int noun, int word) { return Rules{1} << (16 * noun + word); }
constexpr Rules rules_about(int noun) { return rule(noun, kWords) - rule(noun, 0); }

// The rules that a word is part of.
constexpr Rules rules_with(int word) {
  Rules rules = 0;
  for (int noun = 0; noun < kNouns; ++noun) rules |= rule(noun, word);
  return word < kNouns ? rules | rules_about(word) : rules;
}

struct Pieces {
  std::array<Cells, kNouns> objects{};  // Two of a noun in one cell count as one.
  std::array<Cells, 4> word_bits{};     // Each word's number plus one, in binary.
  Rules rules = 0;

  Cells words() const { return word_bits[0] | word_bits[1] | word_bits[2] | word_bits[3]; }
  Cells tiles_of(int word) const;
  int word_at(Cells cell) const;
  void set_word(Cells cell, int word);
  Cells all_objects() const { return objects[0] | objects[1] | objects[2] | objects[3]; }
  Cells all_but_walls() const { return words() | objects[1] | objects[2] | objects[3]; }
  std::array<Cells*, 8> sets() {
    return {&objects[0],   &objects[1],   &objects[2],   &objects[3],
            &word_bits[0], &word_bits[1], &word_bits[2], &word_bits[3]};
  }
  // The cells of the objects that have a property.
  Cells that_are(Word property) const;

  void read_rules();
  // Whether some object will turn into another in the next turn.
  bool will_transform() const;
  // Does all that follows the movement in a turn. Returns whether that wins.
  bool settle();
};

struct Sketch {
  using Position = Pieces;

  Cells floor;  // The whole board: its walls are objects.
  Pieces start;

  // Calls `visit(next position, MoveResult)` for each move that changes something and leaves a
  // player.
  template <typename Visit>
  void each_move(const Pieces& now, Visit&& visit) const {
    for (int way = 0; way < kWays; ++way) play(now, way, visit);
    if (now.will_transform()) play(now, kWait, visit);
  }

  // Puts a lone player on the first of the cells that it can walk to.
  Pieces without_walks(Pieces pieces) const {
    if (const Walk walk = walk_in(pieces); walk.cells) {
      pieces.objects[walk.noun] = first_of(walk.cells);
    }
    return pieces;
  }

  // Like `each_move`, from and to positions `without_walks`.
  template <typename Visit>
  void each_event(Pieces now, Visit&& visit) const {
    const auto relay = [&](const Pieces& next, const MoveResult& result) {
      visit(without_walks(next), result);
    };
    const Walk walk = walk_in(now);
    if (!walk.cells) return each_move(now, relay);
    for (int way = 0; way < kWays; ++way) {
      for (const Cells cell : Each(walk.cells & behind(walk.eventful, way))) {
        now.objects[walk.noun] = cell;
        play(now, way, relay);
      }
    }
  }

  // Where a lone player can go with nothing else happening. No cells if there is no such player.
  struct Walk {
    int noun = 0;
    Cells cells;
    Cells eventful;  // Where a step would do something.
  };
  Walk walk_in(const Pieces& pieces) const;

 private:
  static constexpr int kWait = kWays;

  // Moves the players and what they push. Returns false if nothing moved.
  bool move(Pieces& pieces, int way, Cells& pushed_to) const;

  template <typename Visit>
  void play(const Pieces& now, int way, Visit& visit) const {
    Pieces next = now;
    MoveResult result;
    if (way != kWait && !move(next, way, result.pushed_to)) return;
    result.won = next.settle();
    result.changed_rules = next.rules != now.rules;
    // What sinks as it is pushed makes no turning point.
    result.pushed_to &= next.words() | next.all_objects();
    result.pushed_from = behind(result.pushed_to, way);
    if (result.won || next.that_are(kYou) || next.will_transform()) visit(next, result);
  }
};

}  // namespace puzzlehand::baba::sketching
