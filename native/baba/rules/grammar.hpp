// The grammar of one sentence:
//
//   sentence  = [prefixes] subjects [infixes] verb objects { AND verb objects }
//   prefixes  = ~prefix { AND ~prefix }
//   subjects  = ~noun { AND ~noun }
//   infixes   = ~infix arguments { AND ~infix arguments }
//   arguments = ~word { AND ~word }     each of a type that the infix takes; likewise objects
//   ~w        = any number of NOTs, then w
#pragma once

#include <vector>

#include "baba/model/vocabulary.hpp"

namespace puzzlehand::baba {

struct Term {
  Name name = kNoName;
  bool negated = false;

  bool operator==(Term other) const { return name == other.name && negated == other.negated; }
};

struct WrittenCondition {
  Term test;
  std::vector<Term> arguments;
};

// One subject, verb and object of a sentence.
struct WrittenRule {
  Term subject;
  Name verb = kNoName;
  Term object;
  std::vector<WrittenCondition> conditions;
  std::vector<std::size_t> positions;  // Of its words in the sentence, rising.
  std::size_t subject_position = 0;
};

struct SentenceSize {
  std::size_t length = 0;       // 0 if the words do not begin with a sentence.
  std::size_t last_object = 0;  // Where the next sentence may begin.
  std::size_t extent = 0;  // With the words after it that the game takes in before it gives up.
};

// The longest sentence that `words` begins with. Allocates nothing.
SentenceSize measure_sentence(const Vocabulary& vocabulary, const Name* words, std::size_t count);

// The rules of a whole sentence: every subject with every verb and object.
std::vector<WrittenRule> rules_of(const Vocabulary& vocabulary, const std::vector<Name>& sentence);

}  // namespace puzzlehand::baba
