// What a search may assume about a level's words.
#pragma once

#include <initializer_list>

#include "baba/engine.hpp"

namespace puzzlehand::baba {

// False only if no sentence has the two in a row.
bool can_follow(WordType first, WordType second);

// Like it, but without the rare cases.
inline bool reads_on(WordType first, WordType second) {
  return can_follow(first, second) && (first != WordType::kProperty || second != WordType::kVerb);
}

// The words that a rule could ever contain, besides the base rules: those of the tiles and given
// sentences, and whatever can be spelled or turned into text.
class Words {
 public:
  explicit Words(const State& start);

  bool has(Name word) const { return has_[word]; }
  // False with letters, and where a modded table lets a word take what `can_follow` rules out.
  bool has_plain_grammar() const { return has_plain_grammar_; }
  // Whether each of them is listed, an ordinary noun, or without effect. A shortcut lists the words
  // that it is right for, so that a new word switches it off.
  bool are_among(std::initializer_list<Name> listed) const;
  // Whether the rules might be different without the tile in `slot`. Much quicker than reading.
  bool may_be_read(const Board& board, Slot slot) const;

 private:
  WordType type_of(const Unit& unit) const { return level_.vocabulary[name_of(unit.kind)].type; }
  bool may_be_read_along(const Board& board, const Unit& tile, Direction way) const;

  const Level& level_;
  std::vector<bool> has_;  // For each name.
  bool has_plain_grammar_ = true;
};

}  // namespace puzzlehand::baba
