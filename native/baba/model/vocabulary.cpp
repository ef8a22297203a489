#include "baba/model/vocabulary.hpp"

#include <algorithm>
#include <iterator>
#include <stdexcept>

#include "common/board_hash.hpp"

namespace puzzlehand::baba {
namespace {

constexpr std::string_view kTilePrefix = "text_";

// In the order of names.hpp.
// clang-format off
constexpr const char* kSpellings[] = {
    "you", "you2", "3d", "win", "stop", "push", "pull", "swap", "move", "auto", "chill", "shift",
    "sink", "defeat", "hot", "melt", "open", "shut", "weak", "float",
    "right", "up", "left", "down",
    "nudgeright", "nudgeup", "nudgeleft", "nudgedown",
    "fallright", "fallup", "fallleft", "fall",
    "lockedright", "lockedup", "lockedleft", "lockeddown",
    "tele", "more", "word", "sleep", "still", "bonus", "hide", "end", "done", "select",
    "reverse", "turn", "deturn", "back", "safe", "phantom", "hold", "boom", "broken",
    "power", "power2", "power3", "revert",
    "has", "make", "eat", "fear", "follow", "is", "write", "become", "mimic",
    "lonely", "idle", "often", "seldom", "powered", "powered2", "powered3",
    "on", "near", "nextto", "facing", "facedby", "seeing", "without", "feeling",
    "besideleft", "below", "besideright", "above",
    "not", "and",
    "text", "empty", "level", "all", "group", "group2", "group3", "cursor", "image"};
// clang-format on
static_assert(std::size(kSpellings) == kBuiltInNames);

WordType built_in_type(Name name) {
  if (name < kHas) return WordType::kProperty;
  if (name < kLonely) return WordType::kVerb;
  if (name < kOn) return WordType::kPrefix;
  if (name < kNot) return WordType::kInfix;
  if (name == kNot) return WordType::kNegation;
  if (name == kAnd) return WordType::kConjunction;
  return name < kFirstNoun ? WordType::kProperty : WordType::kNounWord;
}

WordType word_type(int number) {
  const bool known = number >= 0 && number < static_cast<int>(WordType::kUnknown);
  return known ? static_cast<WordType>(number) : WordType::kUnknown;
}

constexpr unsigned type_bit(WordType type) { return 1U << static_cast<unsigned>(type); }
constexpr unsigned kNounsAndProperties =
    type_bit(WordType::kNounWord) | type_bit(WordType::kProperty);

}  // namespace

Vocabulary::Vocabulary(const std::vector<std::string>& objects,
                       const std::vector<WordSpec>& words) {
  for (Name name = 0; name < kFirstNoun; ++name) add(kSpellings[name], built_in_type(name));
  for (Name name = kFirstNoun; name < kBuiltInNames; ++name) add_noun(kSpellings[name]);
  entries_[kIs].argument_types = kNounsAndProperties;
  entries_[kLevel].object = object_kind(kLevel);
  for (const std::string& object : objects) {
    const Name noun = add_noun(object);
    entries_[noun].object = object_kind(noun);
  }
  for (const WordSpec& spec : words) {
    if (word_type(spec.type) == WordType::kNounWord) add_noun(spec.spelling);
  }
  noun_end_ = size();
  for (const WordSpec& spec : words) add_word(spec);
  for (const WordSpec& spec : words) {
    if (word_type(spec.type) != WordType::kInfix) continue;
    for (const std::string& extra : spec.extra_arguments) {
      if (words_.count(extra)) entries_[word(spec.spelling)].extra_arguments.push_back(word(extra));
    }
  }
}

Name Vocabulary::add(const std::string& spelling, WordType type) {
  if (entries_.size() == kMaxNames) {
    throw std::invalid_argument("it has over " + std::to_string(kMaxNames) + " different names");
  }
  Entry& entry = entries_.emplace_back();
  entry.spelling = spelling;
  entry.type = type;
  hashed_names_.push_back(name_hash(spelling));
  hashed_names_.push_back(name_hash(std::string(kTilePrefix) + spelling));
  return static_cast<Name>(size() - 1);
}

Name Vocabulary::add_noun(const std::string& spelling) {
  const auto [place, is_new] = nouns_.try_emplace(spelling);
  if (is_new) place->second = add(spelling, WordType::kNounWord);
  return place->second;
}

// A word has its built-in meaning only if the level gives it the built-in type.
void Vocabulary::add_word(const WordSpec& spec) {
  const WordType type = word_type(spec.type);
  const auto same = std::find_if(entries_.begin(), entries_.end(), [&](const Entry& entry) {
    return entry.type == type && entry.spelling == spec.spelling;
  });
  const Name name = same == entries_.end() ? add(spec.spelling, type)
                                           : static_cast<Name>(same - entries_.begin());
  words_[spec.spelling] = name;
  Entry& entry = entries_[name];
  entry.tile = tile_kind(name);
  entry.argument_types = 0;
  for (const int number : spec.argument_types) entry.argument_types |= type_bit(word_type(number));
  // Whatever a modded table says, the base rules need IS, and these other verbs index the nouns.
  if (name == kIs) entry.argument_types |= kNounsAndProperties;
  if ((name >= kHas && name <= kFollow) || name == kMimic) {
    entry.argument_types &= type_bit(WordType::kNounWord);
  }
  if (entry.argument_types & type_bit(WordType::kNote)) {
    entry.argument_types |= type_bit(WordType::kLetter);
    has_notes_ = true;
  }
  has_letters_ |= type == WordType::kLetter;
  if (const auto noun = nouns_.find(spec.spelling); noun != nouns_.end()) {
    entries_[noun->second].tile = entry.tile;
  }
}

bool Vocabulary::takes(Name word, Name argument) const {
  const auto& extras = entries_[word].extra_arguments;
  return (entries_[word].argument_types & type_bit(entries_[argument].type)) != 0 ||
         std::find(extras.begin(), extras.end(), argument) != extras.end();
}

Vocabulary::Spelled Vocabulary::spell(std::string_view letters) const {
  Spelled spelled{kNoName, false};
  auto next = words_.lower_bound(letters);
  if (next != words_.end() && next->first == letters) {
    if (entries_[next->second].type != WordType::kLetter) spelled.word = next->second;
    ++next;
  }
  spelled.continues = next != words_.end() && next->first.compare(0, letters.size(), letters) == 0;
  return spelled;
}

Name Vocabulary::find_noun(const std::string& spelling) const {
  const auto found = nouns_.find(spelling);
  return found == nouns_.end() ? Name{kNoName} : found->second;
}

Name Vocabulary::word(const std::string& spelling) const {
  const auto found = words_.find(spelling);
  if (found == words_.end()) throw std::invalid_argument("it has no word '" + spelling + "'");
  return found->second;
}

Kind Vocabulary::kind(const std::string& unit_name) const {
  if (unit_name.compare(0, kTilePrefix.size(), kTilePrefix) == 0) {
    return tile_kind(word(unit_name.substr(kTilePrefix.size())));
  }
  const Name noun = find_noun(unit_name);
  if (noun == kNoName) throw std::invalid_argument("it has no object '" + unit_name + "'");
  return object_kind(noun);
}

std::string Vocabulary::unit_name(Kind kind) const {
  const std::string& spelling = entries_[name_of(kind)].spelling;
  return is_tile(kind) ? std::string(kTilePrefix) + spelling : spelling;
}

}  // namespace puzzlehand::baba
