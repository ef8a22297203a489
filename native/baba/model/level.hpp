// A level: immutable once built, so any number of states and threads can share it.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "baba/model/state.hpp"

namespace puzzlehand::baba {

struct Placement {
  std::string name;  // Such as "baba" or "text_baba".
  int x = 0;
  int y = 0;
  int facing = 0;
  bool linked = false;
};

struct LevelSpec {
  int width = 0;  // Border included, like `height`.
  int height = 0;
  std::vector<Placement> units;
  std::vector<std::string> objects;
  std::vector<WordSpec> words;
  std::vector<std::vector<std::string>> given;  // Sentences in force without tiles.
  std::vector<std::pair<int, int>> paths;       // Cells that a map's cursor can walk on.
  int stack_limit = 6;
  bool campaign = false;
};

class Level {
 public:
  static constexpr int kMaxSide = 258;
  static constexpr std::size_t kMaxUnits = 20000;

  // Throws std::invalid_argument, saying what is wrong.
  explicit Level(const LevelSpec& spec);
  Level(const Level&) = delete;
  Level& operator=(const Level&) = delete;

  // The position before the first input, with seed 0.
  const State& start() const { return start_; }
  // A copy of it whose random draws come from `seed`.
  State start(std::uint64_t seed) const;

  const Grid grid;
  const Vocabulary vocabulary;
  const int stack_limit;
  const bool campaign;
  const std::uint64_t serial;  // Tells levels apart in caches.

  // The base rules and the given sentences, each followed by kNoName.
  const std::vector<Name>& base_text() const { return base_text_; }
  // The nouns that ALL stands for at the start, in rising order.
  const std::vector<Name>& ordinary_nouns() const { return ordinary_nouns_; }
  // Whether a cursor has anywhere to go.
  bool is_map() const { return is_map_; }
  bool is_path(Cell cell) const;
  // A unit's share of the board hash, and the sum of those at the start.
  std::uint64_t hash_of(const Unit& unit) const;
  std::uint64_t start_hash() const { return start_hash_; }

 private:
  Cell checked_cell(int x, int y) const;
  std::vector<Unit> place(const std::vector<Placement>& placements) const;
  void read_given(const std::vector<std::vector<std::string>>& sentences);
  void note_noun(Name name);

  std::vector<Name> base_text_;
  std::vector<Name> ordinary_nouns_;
  std::vector<Cell> paths_;
  bool is_map_ = false;
  std::uint64_t start_hash_ = 0;
  State loaded_;  // Before anything that could draw a random number.
  State start_;
};

}  // namespace puzzlehand::baba
