#include "baba/rules/reader.hpp"

#include <algorithm>

namespace puzzlehand::baba {
namespace {

constexpr int kMaxReadings = 5000;
constexpr std::size_t kMaxSentences = 5000;
// Not a limit of the game: it bounds the time that any board can take.
constexpr std::size_t kMaxReadingWork = 2'000'000;

template <typename Items>
std::uint32_t count_of(const Items& items) {
  return static_cast<std::uint32_t>(items.size());
}

}  // namespace

void Reader::read(const Level& level, const Board& board) {
  level_ = &level;
  board_ = &board;
  tokens_.clear();
  units_.clear();
  sentences_.clear();
  sentence_tokens_.clear();
  spelled_nouns_.clear();
  work_ = 0;
  const Grid& grid = level.grid;
  board.each(Board::kWords, [&](Slot slot) {
    const Cell cell = board[slot].cell;
    for (const Slot other : board.at(cell)) {
      if (other == slot) break;
      if (board[other].is(kReadable)) return;  // That one speaks for the cell.
    }
    for (const Direction way : {kRight, kDown}) {
      const Cell second = grid.next(cell, way);
      if (!board.has_word(second) || board.has_word(grid.next(cell, opposite(way)))) continue;
      if (level.vocabulary.has_letters() || board.has_word(grid.next(second, way))) {
        read_line(cell, way);
      }
    }
  });
  std::sort(sentences_.begin(), sentences_.end(), [](const Sentence& a, const Sentence& b) {
    return a.order != b.order ? a.order < b.order : a.first_word < b.first_word;
  });
}

void Reader::append_text(Text& text) const {
  for (const Sentence& sentence : sentences_) {
    for (std::uint32_t word = 0; word < sentence.length; ++word) {
      const Token& token = tokens_[sentence_tokens_[sentence.first_word + word]];
      text.push_back(token.by_object ? static_cast<Name>(token.name | kByObject) : token.name);
    }
    text.push_back(kNoName);
  }
}

std::vector<std::vector<Slot>> Reader::spellers() const {
  std::vector<std::vector<Slot>> spellers;
  for (const Sentence& sentence : sentences_) {
    for (std::uint32_t word = 0; word < sentence.length; ++word) {
      const Token& token = tokens_[sentence_tokens_[sentence.first_word + word]];
      const auto first = units_.begin() + token.first_unit;
      spellers.emplace_back(first, first + (token.end - token.begin));
    }
    spellers.emplace_back();
  }
  return spellers;
}

void Reader::read_line(Cell first, Direction way) {
  way_ = way;
  first_sentence_ = sentences_.size();
  readings_ = 0;
  reading_.clear();
  words_.clear();
  collect_tokens(first);
  const auto is_verb = [&](const Token& token) {
    return level_->vocabulary[token.name].type == WordType::kVerb;
  };
  if (std::none_of(tokens_.begin() + tokens_from_.front(), tokens_.end(), is_verb)) return;
  entries_.assign(tokens_from_.size(), Entry::kOpen);
  for (std::uint32_t token = tokens_from_.front(); token < tokens_.size(); ++token) {
    Entry& after = entries_[tokens_[token].end];
    after = std::max(after, ends_reading(token) ? Entry::kAfterBreak : Entry::kContinued);
    if (entries_[tokens_[token].begin] != Entry::kContinued) extend_reading(token);
  }
}

// No sentence has two nouns in a row, so a line of stacked WORD objects need not be read in all its
// combinations.
bool Reader::ends_reading(std::uint32_t token) const {
  const auto is_noun = [&](const Token& each) { return level_->vocabulary.is_noun(each.name); };
  const auto first = tokens_.begin() + tokens_from_[tokens_[token].end];
  const auto last = tokens_.begin() + tokens_from_[tokens_[token].end + 1];
  return first == last || (is_noun(tokens_[token]) && std::all_of(first, last, is_noun));
}

void Reader::collect_tokens(Cell first) {
  const Vocabulary& vocabulary = level_->vocabulary;
  tokens_from_.clear();
  for (Cell cell = first; board_->has_word(cell); cell = level_->grid.next(cell, way_)) {
    const std::uint32_t offset = count_of(tokens_from_);
    tokens_from_.push_back(count_of(tokens_));
    for (const Slot slot : board_->at(cell)) {
      const Unit& unit = (*board_)[slot];
      const Name name = name_of(unit.kind);
      if (!unit.is(kReadable)) continue;
      if (vocabulary[name].type == WordType::kLetter && !vocabulary.has_notes()) continue;
      tokens_.push_back({name, !is_tile(unit.kind), offset, offset + 1, count_of(units_)});
      units_.push_back(slot);
    }
    if (!vocabulary.has_letters()) continue;
    letters_.clear();
    letter_units_.clear();
    spell(cell, offset);
  }
  tokens_from_.insert(tokens_from_.end(), 2, count_of(tokens_));
}

// Adds each word that begins with `letters_`, at `offset`, and goes on through `cell`.
void Reader::spell(Cell cell, std::uint32_t offset) {
  const Vocabulary& vocabulary = level_->vocabulary;
  for (const Slot slot : board_->at(cell)) {
    spend(1);
    const Vocabulary::Entry& letter = vocabulary[name_of((*board_)[slot].kind)];
    if (letter.type != WordType::kLetter) continue;
    letters_ += letter.spelling;
    letter_units_.push_back(slot);
    const Vocabulary::Spelled spelled = vocabulary.spell(letters_);
    const std::uint32_t end = offset + count_of(letter_units_);
    if (spelled.word != kNoName && end > offset + 1 &&
        !is_spelled_already(spelled.word, offset, end)) {
      spend(letter_units_.size() + tokens_.size() - tokens_from_[offset]);
      tokens_.push_back({spelled.word, false, offset, end, count_of(units_)});
      units_.insert(units_.end(), letter_units_.begin(), letter_units_.end());
      if (vocabulary.is_ordinary_noun(spelled.word)) spelled_nouns_.push_back(spelled.word);
    }
    if (spelled.continues) spell(level_->grid.next(cell, way_), offset);
    letters_.resize(letters_.size() - letter.spelling.size());
    letter_units_.pop_back();
  }
}

// Stacked letters spell a word once, however many ways there are to do it.
bool Reader::is_spelled_already(Name word, std::uint32_t begin, std::uint32_t end) const {
  return std::any_of(tokens_.begin() + tokens_from_[begin], tokens_.end(),
                     [&](const Token& token) { return token.name == word && token.end == end; });
}

void Reader::extend_reading(std::uint32_t token) {
  reading_.push_back(token);
  words_.push_back(tokens_[token].name);
  if (ends_reading(token)) {
    scan_reading();
  } else {
    const std::uint32_t end = tokens_[token].end;
    for (auto next = tokens_from_[end]; next < tokens_from_[end + 1]; ++next) extend_reading(next);
  }
  reading_.pop_back();
  words_.pop_back();
}

// After a sentence, the next one may begin at its last object.
void Reader::scan_reading() {
  if (++readings_ >= kMaxReadings) throw LimitReached{Destruction::kTooComplex};
  const bool after_break = entries_[tokens_[reading_.front()].begin] == Entry::kAfterBreak;
  std::uint64_t restarts = 0;
  for (std::size_t offset = 0; offset + 2 < words_.size();) {
    const std::size_t rest = words_.size() - offset;
    spend(1 + rest / 16);
    const SentenceSize size = measure_sentence(level_->vocabulary, &words_[offset], rest);
    if (size.length == 0) {
      ++offset;
      continue;
    }
    if (offset > 0 || after_break) ++restarts;
    keep_sentence(offset, size, restarts);
    if (sheds_its_not(offset)) {
      keep_sentence(offset + 1, {size.length - 1, 0, size.extent - 1}, restarts + 1);
    }
    offset += size.last_object;
  }
}

// After a stray noun, NOT X with a negated condition is also read without its first NOT.
bool Reader::sheds_its_not(std::size_t offset) const {
  const auto is = [&](std::size_t word, WordType type) {
    return level_->vocabulary[words_[word]].type == type;
  };
  return offset > 0 && is(offset - 1, WordType::kNounWord) && is(offset, WordType::kNegation) &&
         is(offset + 1, WordType::kNounWord) && is(offset + 2, WordType::kNegation);
}

void Reader::keep_sentence(std::size_t offset, SentenceSize size, std::uint64_t restarts) {
  const auto length = static_cast<std::uint32_t>(size.length);
  const auto extent = static_cast<std::uint32_t>(size.extent);
  const std::uint32_t* const words = &reading_[offset];
  spend((sentences_.size() - first_sentence_) / 16);
  for (std::size_t index = first_sentence_; index < sentences_.size(); ++index) {
    const Sentence& other = sentences_[index];
    if (other.extent == extent &&
        std::equal(words, words + extent, &sentence_tokens_[other.first_word])) {
      return;  // Another reading of the line has used the very same tiles.
    }
  }
  if (sentences_.size() + 1 >= kMaxSentences) throw LimitReached{Destruction::kTooComplex};
  // WORD objects lead, then tiles, then spelled words; each by unit order, across before down.
  const Token& head = tokens_[restarts == 0 ? reading_.front() : tokens_from_.front()];
  const std::uint64_t rank = head.by_object ? 0 : head.end - head.begin == 1 ? 1 : 2;
  const std::uint64_t unit = units_[head.first_unit];
  const std::uint64_t order = restarts << 32 | rank << 24 | unit << 2 | way_;
  sentences_.push_back({order, count_of(sentence_tokens_), length, extent});
  sentence_tokens_.insert(sentence_tokens_.end(), words, words + extent);
}

void Reader::spend(std::size_t work) {
  work_ += work;
  if (work_ > kMaxReadingWork) throw LimitReached{Destruction::kTooComplex};
}

}  // namespace puzzlehand::baba
