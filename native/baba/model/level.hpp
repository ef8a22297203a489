// A level: immutable once built, so any number of states and threads can share it.
#pragma once

#include <string>
#include <vector>

#include "baba/model/state.hpp"

namespace puzzlehand::baba {

struct Placement {
  std::string name;  // Such as "baba" or "text_baba".
  int x = 0;
  int y = 0;
  int facing = 0;
  int link = 0;
  int status = 0;
};

struct LevelSpec {
  int width = 0;  // Border included, like `height`.
  int height = 0;
  std::vector<Placement> units;
  std::vector<std::string> objects;
  std::vector<WordSpec> words;
  std::vector<std::vector<std::string>> given;  // Sentences in force without tiles.
  int stack_limit = 6;
  bool campaign = false;
  // The icon's facing and the nouns around it, by the cells of Surroundings. None off the map.
  int icon_facing = 0;
  std::vector<std::vector<std::string>> around;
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
  // Whether it starts with an icon or the word LEVEL, so that ALL in a condition includes LEVEL.
  bool knows_level_noun() const { return knows_level_noun_; }
  // Whether some unit leads to a level.
  bool has_links() const { return has_links_; }
  const Surroundings& surroundings() const { return surroundings_; }
  // A unit's share of the board hash, and the sum of those at the start.
  std::uint64_t hash_of(const Unit& unit) const;
  std::uint64_t start_hash() const { return start_hash_; }

 private:
  Cell checked_cell(int x, int y) const;
  std::vector<Unit> place(const std::vector<Placement>& placements) const;
  std::vector<MapTag> read_tags(const std::vector<Placement>& placements);
  void read_surroundings(const LevelSpec& spec);
  void read_given(const std::vector<std::vector<std::string>>& sentences);
  void note_noun(Name name);

  std::vector<Name> base_text_;
  std::vector<Name> ordinary_nouns_;
  bool knows_level_noun_ = false;
  bool has_links_ = false;
  std::uint64_t start_hash_ = 0;
  State loaded_;  // Before anything that could draw a random number.
  State start_;
  Surroundings surroundings_;
};

}  // namespace puzzlehand::baba
