// Finds the sentences on a board: lines of words, with their stacks and spelled words.
#pragma once

#include <string>
#include <vector>

#include "baba/model/level.hpp"
#include "baba/rules/grammar.hpp"

namespace puzzlehand::baba {

// Sentences in rule order, each followed by kNoName. It is all that a rule set depends on, and so
// the key under which rule sets are cached.
using Text = std::vector<Name>;
// Added to a name in a Text where a WORD object stands for it.
constexpr Name kByObject = 0x4000;
static_assert(Vocabulary::kMaxNames < kByObject);

// Keeps its buffers between readings, so it stops allocating.
class Reader {
 public:
  // Throws LimitReached if the text is too complex.
  void read(const Level& level, const Board& board);

  // The results of the last reading.
  void append_text(Text& text) const;
  // For each word of that text, the units that spell it.
  std::vector<std::vector<Slot>> spellers() const;
  const std::vector<Name>& spelled_nouns() const { return spelled_nouns_; }

 private:
  // A word in the line being read, covering the offsets from `begin` up to `end`.
  struct Token {
    Name name;
    bool by_object;
    std::uint32_t begin, end;
    std::uint32_t first_unit;  // In `units_`, where it has one unit for each offset.
  };
  struct Sentence {
    std::uint64_t order;
    std::uint32_t first_word, length, extent;  // In `sentence_tokens_`.
  };

  // How readings come to an offset: from no word, on from a word, or afresh after a word.
  enum class Entry : std::uint8_t { kOpen, kContinued, kAfterBreak };

  void read_line(Cell first, Direction way);
  void collect_tokens(Cell first);
  void spell(Cell cell, std::uint32_t offset);
  bool ends_reading(std::uint32_t token) const;
  void extend_reading(std::uint32_t token);
  void scan_reading();
  void keep_sentence(std::size_t offset, SentenceSize size, std::uint64_t restarts);
  bool sheds_its_not(std::size_t offset) const;
  bool is_spelled_already(Name word, std::uint32_t begin, std::uint32_t end) const;
  void spend(std::size_t work);

  const Level* level_ = nullptr;
  const Board* board_ = nullptr;
  std::vector<Token> tokens_;
  std::vector<Slot> units_;
  std::vector<Sentence> sentences_;
  std::vector<std::uint32_t> sentence_tokens_;
  std::vector<Name> spelled_nouns_;
  std::size_t work_ = 0;

  // The line being read.
  Direction way_ = kRight;
  std::vector<std::uint32_t> tokens_from_;  // For each offset, the first token that begins there.
  std::vector<Entry> entries_;              // For each offset.
  std::size_t first_sentence_ = 0;
  int readings_ = 0;
  std::string letters_;
  std::vector<Slot> letter_units_;
  // One choice of tokens along it.
  std::vector<std::uint32_t> reading_;
  std::vector<Name> words_;
};

}  // namespace puzzlehand::baba
