// One level's names: what each is called, how it fits into a sentence and what can be made of it.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "baba/model/names.hpp"

namespace puzzlehand::baba {

// Numbered as in the game's files. A note is a letter read as the object of PLAY.
enum class WordType : std::uint8_t {
  kNounWord,
  kVerb,
  kProperty,
  kPrefix,
  kNegation,
  kLetter,
  kConjunction,
  kInfix,
  kNote,
  kUnknown,
};

struct WordSpec {
  std::string spelling;
  int type = 0;
  std::vector<int> argument_types{0};
  std::vector<std::string> extra_arguments;
};

class Vocabulary {
 public:
  static constexpr std::size_t kMaxNames = 8000;

  struct Entry {
    std::string spelling;
    WordType type = WordType::kUnknown;
    Kind object = kNoKind;        // The object of this name, if the level's table has one.
    Kind tile = kNoKind;          // Likewise the word tile.
    unsigned argument_types = 1;  // One bit for each WordType.
    std::vector<Name> extra_arguments;
  };

  struct Spelled {
    Name word;       // The word that the letters spell, or kNoName.
    bool continues;  // Whether more letters could spell one.
  };

  Vocabulary(const std::vector<std::string>& objects, const std::vector<WordSpec>& words);

  const Entry& operator[](Name name) const { return entries_[name]; }
  Name size() const { return static_cast<Name>(entries_.size()); }
  // One past the last noun.
  Name noun_end() const { return noun_end_; }
  bool is_noun(Name name) const { return name >= kFirstNoun && name < noun_end_; }
  // Any noun but TEXT, EMPTY, LEVEL, ALL and the groups.
  bool is_ordinary_noun(Name name) const { return name >= kCursor && name < noun_end_; }
  bool has_word(Name name) const { return entries_[name].tile == tile_kind(name); }
  bool has_letters() const { return has_letters_; }
  bool has_notes() const { return has_notes_; }

  // Whether a verb or infix condition accepts `argument`.
  bool takes(Name word, Name argument) const;
  Spelled spell(std::string_view letters) const;
  // kNoName if the level has no such noun.
  Name find_noun(const std::string& spelling) const;
  // Both throw std::invalid_argument for a name that the table lacks.
  Name word(const std::string& spelling) const;
  Kind kind(const std::string& unit_name) const;
  // Such as "baba" or "text_baba".
  std::string unit_name(Kind kind) const;
  std::uint64_t hashed_name(Kind kind) const { return hashed_names_[kind]; }

 private:
  Name add(const std::string& spelling, WordType type);
  Name add_noun(const std::string& spelling);
  void add_word(const WordSpec& spec);

  std::vector<Entry> entries_;
  std::map<std::string, Name, std::less<>> nouns_, words_;
  std::vector<std::uint64_t> hashed_names_;
  Name noun_end_ = 0;
  bool has_letters_ = false;
  bool has_notes_ = false;
};

}  // namespace puzzlehand::baba
