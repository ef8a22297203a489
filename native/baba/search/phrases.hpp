// Random rows of words that may be worth writing, from the tiles at hand.
#pragma once

#include "baba/search/words.hpp"

namespace puzzlehand::baba {

// For one thread.
class Phrases {
 public:
  using Tiles = std::vector<Slot>;
  static constexpr std::size_t kLongest = 10;

  Phrases(const Level& level, Dice& dice) : level_(level), dice_(dice) {}

  // `sentences` are the tiles of the rules now written. The board must outlive the draws.
  void list_choices(const Board& board, const Tiles& at_hand, const std::vector<Tiles>& sentences);

  // Each returns false if the draw came to nothing.
  // A subject, a verb and an object.
  bool draw_sentence(Tiles& phrase);
  // Such a sentence, or one that is written already, with AND, NOT or a condition added.
  bool draw_longer_sentence(Tiles& phrase);
  // Any words that could stand in a row, which may add to a sentence or prepare one.
  bool draw_row(Tiles& phrase);

  // Whether the tile is part of a rule.
  bool is_in_use(Slot tile) const;
  bool has_modifiers() const { return !modifiers_.empty(); }

 private:
  struct Word {
    Name name;
    Slot tile;  // kNoSlot if it has to be spelled.
  };

  void add_word(Word word);
  bool add_modifier(Tiles& phrase);
  // Puts the word's tiles before `phrase[index]`, unless the phrase needs them elsewhere.
  bool insert(Word word, Tiles& phrase, std::size_t index);
  bool spell(std::string_view letters, Tiles& phrase, std::size_t index);

  const Vocabulary::Entry& entry_of(Slot tile) const {
    return level_.vocabulary[name_of((*board_)[tile].kind)];
  }
  template <typename Item>
  const Item& one_of(const std::vector<Item>& items) {
    return items[dice_.roll(items.size())];
  }

  const Level& level_;
  Dice& dice_;
  const Board* board_ = nullptr;
  Tiles tiles_, letters_, candidates_;
  // Each is there as often as it deserves to be drawn.
  std::vector<Word> subjects_, verbs_, objects_, modifiers_;
  std::vector<Tiles> sentences_;
};

}  // namespace puzzlehand::baba
