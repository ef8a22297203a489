#include "baba/search/words.hpp"

#include <algorithm>

namespace puzzlehand::baba {
namespace {

constexpr int kBaseSentences = 3;

bool is_joiner(WordType type) {
  return type == WordType::kConjunction || type == WordType::kNegation;
}

// The one word in a cell, or null for none or several.
const Unit* lone_word(const Board& board, Cell cell) {
  const Unit* word = nullptr;
  for (const Slot slot : board.at(cell)) {
    if (board[slot].is(kReadable) && std::exchange(word, &board[slot]) != nullptr) return nullptr;
  }
  return word;
}

}  // namespace

bool can_follow(WordType first, WordType second) {
  using Type = WordType;
  const auto is_among = [second](auto... types) { return ((second == types) || ...); };
  if (is_among(Type::kLetter, Type::kNote, Type::kUnknown)) return true;
  switch (first) {
    case Type::kNounWord:
      return is_among(Type::kVerb, Type::kConjunction, Type::kInfix, Type::kNegation);
    case Type::kProperty:  // A verb may follow, as in FACING UP IS.
      return is_among(Type::kConjunction, Type::kVerb);
    case Type::kVerb:
    case Type::kInfix:
      return is_among(Type::kNounWord, Type::kProperty, Type::kNegation);
    case Type::kPrefix:
      return is_among(Type::kNounWord, Type::kConjunction, Type::kNegation);
    case Type::kNegation:
      return !is_among(Type::kVerb, Type::kConjunction);
    case Type::kConjunction:
      return !is_among(Type::kConjunction);
    default:
      return true;
  }
}

Words::Words(const State& start) : level_(*start.level), has_(level_.vocabulary.size()) {
  const Vocabulary& vocabulary = level_.vocabulary;
  const auto add = [&](Name name) {
    has_[name] = true;
    // An object that becomes TEXT takes the tile of its own spelling, of whatever type.
    if (vocabulary[name].tile != kNoKind) has_[name_of(vocabulary[name].tile)] = true;
  };
  for (const Board* board : {&start.board, &level_.start().board}) {
    board->each(Board::kPresent, [&](Slot slot) { add(name_of((*board)[slot].kind)); });
  }
  int sentences = 0;
  for (const Name word : level_.base_text()) {
    sentences += word == kNoName;
    if (word != kNoName && sentences >= kBaseSentences) add(word);
  }
  bool has_letters = false;
  for (Name name = 0; name < vocabulary.size(); ++name) {
    if (!has_[name]) continue;
    const WordType type = vocabulary[name].type;
    has_letters |= type == WordType::kLetter;
    if (type != WordType::kVerb && type != WordType::kInfix) continue;
    for (Name next = 0; next < vocabulary.size(); ++next) {
      const bool is_taken = has_[next] && vocabulary.takes(name, next);
      has_plain_grammar_ &= !is_taken || can_follow(type, vocabulary[next].type);
    }
  }
  has_plain_grammar_ &= !has_letters;
  for (Name name = 0; name < vocabulary.size() && has_letters; ++name) {
    if (vocabulary.has_word(name)) has_[name] = true;
  }
}

bool Words::are_among(std::initializer_list<Name> listed) const {
  for (Name name = 0; name < kBuiltInNames; ++name) {
    if (has_[name] && std::find(listed.begin(), listed.end(), name) == listed.end()) return false;
  }
  return true;
}

bool Words::may_be_read(const Board& board, Slot slot) const {
  const Unit& tile = board[slot];
  return lone_word(board, tile.cell) == nullptr || may_be_read_along(board, tile, kRight) ||
         may_be_read_along(board, tile, kDown);
}

bool Words::may_be_read_along(const Board& board, const Unit& tile, Direction way) const {
  const auto count_words = [&](Direction side, int most) {
    int count = 0;
    Cell cell = level_.grid.next(tile.cell, side);
    for (; count < most && board.has_word(cell); cell = level_.grid.next(cell, side)) ++count;
    return count;
  };
  const int before = count_words(opposite(way), 2), after = count_words(way, 3);
  if (!has_plain_grammar_) return before + after > 0;
  if (before + after < 2) return false;
  // Even a word that is no part of the sentence behind it can change the order of the rules.
  if (after == 3) return true;
  const Unit* previous = lone_word(board, level_.grid.next(tile.cell, opposite(way)));
  const Unit* next = lone_word(board, level_.grid.next(tile.cell, way));
  // The reader follows a stray AND or NOT beyond the end of a sentence.
  const auto are_linked = [&](const Unit* first, const Unit* second) {
    return !first || !second || can_follow(type_of(*first), type_of(*second)) ||
           is_joiner(type_of(*first)) || is_joiner(type_of(*second));
  };
  return (before > 0 && are_linked(previous, &tile)) || (after > 0 && are_linked(&tile, next));
}

}  // namespace puzzlehand::baba
