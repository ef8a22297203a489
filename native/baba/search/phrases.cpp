#include "baba/search/phrases.hpp"

#include <algorithm>

namespace puzzlehand::baba {
namespace {

constexpr unsigned kLongestRow = 5;

bool has_tile(const Phrases::Tiles& tiles, Slot tile) {
  return std::find(tiles.begin(), tiles.end(), tile) != tiles.end();
}

}  // namespace

void Phrases::list_choices(const Board& board, const Tiles& at_hand,
                           const std::vector<Tiles>& sentences) {
  board_ = &board;
  tiles_ = at_hand;
  letters_.clear();
  for (auto* words : {&subjects_, &verbs_, &objects_, &modifiers_}) words->clear();
  for (const Slot tile : tiles_) {
    add_word({name_of(board[tile].kind), tile});
    if (entry_of(tile).type == WordType::kLetter) letters_.push_back(tile);
  }
  Tiles spelled;
  for (Name name = 0; name < level_.vocabulary.size() && !letters_.empty(); ++name) {
    spelled.clear();
    if (level_.vocabulary.has_word(name) && spell(level_.vocabulary[name].spelling, spelled, 0)) {
      add_word({name, kNoSlot});
    }
  }
  sentences_.clear();
  for (const Tiles& sentence : sentences) {
    const auto is_at_hand = [&](Slot tile) { return has_tile(tiles_, tile); };
    if (std::any_of(sentence.begin(), sentence.end(), is_at_hand)) sentences_.push_back(sentence);
  }
}

void Phrases::add_word(Word word) {
  const Vocabulary& vocabulary = level_.vocabulary;
  switch (vocabulary[word.name].type) {
    case WordType::kNounWord: {
      const bool is_absent =
          vocabulary.is_ordinary_noun(word.name) && board_->none(Board::row(word.name));
      subjects_.insert(subjects_.end(), is_absent ? 1 : 4, word);
      objects_.push_back(word);
      break;
    }
    case WordType::kVerb:
      verbs_.push_back(word);
      break;
    case WordType::kProperty:
      objects_.insert(objects_.end(), word.name == kWin ? 4 : 2, word);
      break;
    case WordType::kConjunction:
    case WordType::kNegation:
    case WordType::kPrefix:
    case WordType::kInfix:
      modifiers_.push_back(word);
      break;
    default:
      break;
  }
}

bool Phrases::is_in_use(Slot tile) const {
  return std::any_of(sentences_.begin(), sentences_.end(),
                     [&](const Tiles& sentence) { return has_tile(sentence, tile); });
}

bool Phrases::draw_sentence(Tiles& phrase) {
  if (subjects_.empty() || verbs_.empty()) return false;
  const Word subject = one_of(subjects_), verb = one_of(verbs_), object = one_of(objects_);
  phrase.clear();
  return level_.vocabulary.takes(verb.name, object.name) && insert(object, phrase, 0) &&
         insert(verb, phrase, 0) && insert(subject, phrase, 0);
}

bool Phrases::draw_longer_sentence(Tiles& phrase) {
  if (subjects_.empty() || modifiers_.empty()) return false;
  if (!sentences_.empty() && dice_.roll(2) == 0) {
    phrase = one_of(sentences_);
  } else if (!draw_sentence(phrase)) {
    return false;
  }
  return add_modifier(phrase) &&
         (modifiers_.size() == 1 || dice_.roll(4) > 0 || add_modifier(phrase));
}

bool Phrases::add_modifier(Tiles& phrase) {
  const Word word = one_of(modifiers_);
  const WordType type = level_.vocabulary[word.name].type;
  const bool is_at_the_end = dice_.roll(2) == 0;
  if (type == WordType::kConjunction && is_at_the_end) {
    return insert(word, phrase, phrase.size()) && insert(one_of(objects_), phrase, phrase.size());
  }
  if (type == WordType::kNegation && is_at_the_end) return insert(word, phrase, phrase.size() - 1);
  const bool needs_subject = type == WordType::kConjunction || type == WordType::kInfix;
  return insert(word, phrase, 0) && (!needs_subject || insert(one_of(subjects_), phrase, 0));
}

bool Phrases::draw_row(Tiles& phrase) {
  if (tiles_.empty()) return false;
  phrase = {one_of(tiles_)};
  for (const unsigned length = 2 + dice_.roll(kLongestRow - 1); phrase.size() < length;) {
    const WordType last = entry_of(phrase.back()).type;
    candidates_.clear();
    for (const Slot tile : tiles_) {
      const WordType type = entry_of(tile).type;
      if (!reads_on(last, type) || has_tile(phrase, tile)) continue;
      candidates_.insert(candidates_.end(), type >= WordType::kPrefix ? 2 : 1, tile);
    }
    if (candidates_.empty()) break;
    phrase.push_back(one_of(candidates_));
  }
  return phrase.size() >= 2;
}

bool Phrases::insert(Word word, Tiles& phrase, std::size_t index) {
  if (word.tile == kNoSlot) return spell(level_.vocabulary[word.name].spelling, phrase, index);
  if (phrase.size() >= kLongest || has_tile(phrase, word.tile)) return false;
  phrase.insert(phrase.begin() + index, word.tile);
  return true;
}

// Letters that are in a row already stay together.
bool Phrases::spell(std::string_view letters, Tiles& phrase, std::size_t index) {
  for (Cell last = 0; !letters.empty(); ++index) {
    candidates_.clear();
    for (const Slot tile : letters_) {
      const std::string& spelling = entry_of(tile).spelling;
      if (letters.substr(0, spelling.size()) != spelling || has_tile(phrase, tile)) continue;
      const Cell cell = (*board_)[tile].cell;
      const bool is_next =
          cell == level_.grid.next(last, kRight) || cell == level_.grid.next(last, kDown);
      candidates_.insert(candidates_.end(), is_next ? 8 : 1, tile);
    }
    if (candidates_.empty() || phrase.size() >= kLongest) return false;
    const Slot tile = one_of(candidates_);
    phrase.insert(phrase.begin() + index, tile);
    letters.remove_prefix(entry_of(tile).spelling.size());
    last = (*board_)[tile].cell;
  }
  return true;
}

}  // namespace puzzlehand::baba
