#include "baba/rules/grammar.hpp"

namespace puzzlehand::baba {
namespace {

enum class Role { kCondition, kArgument, kSubject, kVerb, kObject };

// A word with the AND and the NOTs before it: the positions from `begin` up to `end`.
struct Phrase {
  Role role;
  Term term;
  std::size_t begin, end;
};

class SentenceParser {
 public:
  SentenceParser(const Vocabulary& vocabulary, const Name* words, std::size_t count,
                 std::vector<Phrase>* phrases)
      : vocabulary_(vocabulary), words_(words), count_(count), phrases_(phrases) {}

  SentenceSize parse() {
    list(Role::kCondition, of_type(WordType::kPrefix));
    if (!list(Role::kSubject, of_type(WordType::kNounWord)) || !infixes()) return {};
    SentenceSize size;
    for (bool joined = false; verb(joined) && arguments(Role::kObject); joined = true) {
      size = {position_, last_term_, 0};
    }
    size.extent = size.length == 0 ? 0 : end_of_trail(size.length);
    return size;
  }

 private:
  // The game follows a sentence on through AND, NOT and a verb, and checks their types only later.
  // It takes no AND or NOT that ends the line.
  std::size_t end_of_trail(std::size_t position) const {
    enum { kAfterObject, kAfterAnd, kAfterVerb } stage = kAfterObject;
    for (bool negated = false; position < count_; ++position) {
      const WordType type = vocabulary_[words_[position]].type;
      if (stage == kAfterObject && position + 1 == count_) break;
      if (type == WordType::kConjunction && stage == kAfterObject && !negated) {
        stage = kAfterAnd;
      } else if (type == WordType::kVerb && stage == kAfterAnd && !negated) {
        stage = kAfterVerb;
      } else if ((type == WordType::kNounWord || type == WordType::kProperty) &&
                 stage != kAfterObject) {
        stage = kAfterObject;
      } else if (type != WordType::kNegation) {
        break;
      }
      negated = type == WordType::kNegation;
    }
    return position;
  }

  struct OfType {
    const Vocabulary& vocabulary;
    WordType type;
    bool operator()(Term term) const { return vocabulary[term.name].type == type; }
  };
  OfType of_type(WordType type) const { return {vocabulary_, type}; }

  bool is_at(std::size_t position, WordType type) const {
    return position < count_ && vocabulary_[words_[position]].type == type;
  }

  // Consumes `~word`, or `AND ~word` if `joined`, provided that the word fits.
  template <typename Fits>
  bool accept(Role role, bool joined, Fits fits) {
    if (joined && !is_at(position_, WordType::kConjunction)) return false;
    const std::size_t first = position_ + joined;
    std::size_t word = first;
    while (is_at(word, WordType::kNegation)) ++word;
    if (word >= count_ || (role == Role::kVerb && word != first)) return false;
    const Term term{words_[word], (word - first) % 2 == 1};
    if (!fits(term)) return false;
    if (phrases_) phrases_->push_back({role, term, position_, word + 1});
    last_term_ = first;
    position_ = word + 1;
    return true;
  }

  template <typename Fits>
  bool list(Role role, Fits fits) {
    if (!accept(role, false, fits)) return false;
    while (accept(role, true, fits)) {
    }
    return true;
  }

  // Of the verb or infix just consumed.
  bool arguments(Role role) {
    const Name head = words_[position_ - 1];
    return list(role, [&](Term term) { return vocabulary_.takes(head, term.name); });
  }

  bool verb(bool joined) { return accept(Role::kVerb, joined, of_type(WordType::kVerb)); }

  bool infixes() {
    // The game tolerates an AND before the first infix if a NOT follows it.
    bool joined =
        is_at(position_, WordType::kConjunction) && is_at(position_ + 1, WordType::kNegation);
    for (; accept(Role::kCondition, joined, of_type(WordType::kInfix)); joined = true) {
      if (!arguments(Role::kArgument)) return false;
    }
    return true;
  }

  const Vocabulary& vocabulary_;
  const Name* words_;
  std::size_t count_;
  std::vector<Phrase>* phrases_;
  std::size_t position_ = 0;
  std::size_t last_term_ = 0;
};

WrittenRule combine(const std::vector<Phrase>& phrases, const Phrase& subject, const Phrase& verb,
                    const Phrase& object) {
  WrittenRule rule{subject.term, verb.term.name, object.term, {}, {}, subject.end - 1};
  for (const Phrase& phrase : phrases) {
    if (phrase.role == Role::kCondition) {
      rule.conditions.push_back({phrase.term, {}});
    } else if (phrase.role == Role::kArgument) {
      rule.conditions.back().arguments.push_back(phrase.term);
    } else if (&phrase != &subject && &phrase != &verb && &phrase != &object) {
      continue;
    }
    for (std::size_t word = phrase.begin; word < phrase.end; ++word) rule.positions.push_back(word);
  }
  return rule;
}

}  // namespace

SentenceSize measure_sentence(const Vocabulary& vocabulary, const Name* words, std::size_t count) {
  return SentenceParser(vocabulary, words, count, nullptr).parse();
}

std::vector<WrittenRule> rules_of(const Vocabulary& vocabulary, const std::vector<Name>& sentence) {
  std::vector<Phrase> phrases;
  SentenceParser(vocabulary, sentence.data(), sentence.size(), &phrases).parse();
  std::vector<WrittenRule> rules;
  for (const Phrase& subject : phrases) {
    if (subject.role != Role::kSubject) continue;
    const Phrase* verb = nullptr;
    for (const Phrase& phrase : phrases) {
      if (phrase.role == Role::kVerb) verb = &phrase;
      if (phrase.role == Role::kObject) rules.push_back(combine(phrases, subject, *verb, phrase));
    }
  }
  return rules;
}

}  // namespace puzzlehand::baba
