#include "baba/rules/rule_set.hpp"

#include <algorithm>

#include "baba/rules/expansion.hpp"

namespace puzzlehand::baba {
namespace {

// Neither is a limit of the game. They bound memory, whatever the text.
constexpr std::size_t kMaxWrittenWords = 200'000;
constexpr std::size_t kMaxCachedRules = 40'000;

std::uint64_t folded(std::uint64_t hash, Term term) {
  return mix(hash + (std::uint64_t{term.name} << 1 | term.negated) + 1);
}

std::uint64_t rule_hash(const WrittenRule& rule) {
  std::uint64_t hash = folded(folded(folded(0, rule.subject), {rule.verb}), rule.object);
  for (const WrittenCondition& condition : rule.conditions) {
    hash = folded(hash, condition.test);
    for (const Term argument : condition.arguments) hash = folded(hash, argument);
  }
  return hash;
}

bool says(const WrittenRule& rule, Name property) {
  return rule.verb == kIs && rule.object == Term{property};
}

}  // namespace

RuleSet::RuleSet(const Level& level, const Text& text, bool shortcuts)
    : text_(text), ordinary_nouns_(level.ordinary_nouns()) {
  read_text(level);
  std::vector<WrittenRule> written;
  for (const Written& each : written_) written.push_back(each.rule);
  std::vector<bool> in_force = supported_rules();
  rules_ = expand(level, written, ordinary_nouns_, in_force);
  for (std::size_t source = 0; source < written.size(); ++source) {
    written_[source].in_force = in_force[source];
    identity_ += rule_hash(written[source]);
    says_all_is_done_ |=
        in_force[source] && written[source].subject == Term{kAll} && says(written[source], kDone);
  }
  index(level.vocabulary, shortcuts);
}

void RuleSet::read_text(const Level& level) {
  std::vector<Name> words;
  std::size_t size = 0;
  for (std::size_t position = 0; position < text_.size(); ++position) {
    if (text_[position] != kNoName) {
      words.push_back(static_cast<Name>(text_[position] & ~kByObject));
      continue;
    }
    for (WrittenRule& rule : rules_of(level.vocabulary, words)) {
      size += rule.positions.size();
      if (size > kMaxWrittenWords) throw LimitReached{Destruction::kTooComplex};
      written_.push_back({std::move(rule), position - words.size(), true});
    }
    words.clear();
  }
  ordinary_nouns_.insert(ordinary_nouns_.end(), words.begin(), words.end());
}

// An object cannot keep itself WORD: real text has to say so too.
std::vector<bool> RuleSet::supported_rules() const {
  const auto by_object = [&](const Written& each) {
    return (text_[each.sentence + each.rule.subject_position] & kByObject) != 0;
  };
  std::vector<Term> by_text;
  for (const Written& each : written_) {
    if (says(each.rule, kWord) && !by_object(each)) by_text.push_back(each.rule.subject);
  }
  std::vector<bool> supported;
  for (const Written& each : written_) {
    const Term subject = each.rule.subject;
    const auto covers = [&](Term other) {
      return other == subject || other.negated || other.name == kAll || is_group(other.name);
    };
    supported.push_back(!says(each.rule, kWord) || subject.negated || !by_object(each) ||
                        std::any_of(by_text.begin(), by_text.end(), covers));
  }
  return supported;
}

void RuleSet::index(const Vocabulary& vocabulary, bool shortcuts) {
  traits_.resize(vocabulary.noun_end() - kFirstNoun);
  by_subject_.resize(traits_.size());
  for (const Rule& rule : rules_) {
    if (rule.effect() >= kEffectCount) continue;
    traits_[rule.subject.name - kFirstNoun].possible |= effects(rule.effect());
  }
  std::vector<Name> subjects;
  for (Rule& rule : rules_) {
    const Name noun = rule.subject.name;
    rule.certain = shortcuts && rule.conditions.empty() && rule.exceptions.empty() &&
                   !may(noun, effects(kBroken));
    // X IS X replaces nothing, but gives X its place in the order of transforms.
    if (rule.verb == kIs && rule.object == rule.subject) subjects.push_back(noun);
    if (is_transform(vocabulary, rule)) {
      subjects.push_back(noun);
      transforms_of(rule.subject).push_back(&rule);
      transforms_level_ |= noun == kLevel;
    }
    if (rule.verb == kIs && is_group(rule.object.name) && !rule.object.negated) {
      memberships_.push_back(&rule);
    }
    note_conditions(rule, rule.conditions);
    for (const Conditions& exception : rule.exceptions) note_conditions(rule, exception);
    if (!rule.object.negated) {
      by_subject_[noun - kFirstNoun].push_back(&rule);
    } else if (rule.verb == kIs && vocabulary.is_noun(rule.object.name)) {
      denials_.push_back(&rule);
    }
    if (rule.effect() >= kEffectCount) continue;
    by_effect_[rule.effect()].push_back(&rule);
    given_ |= effects(rule.effect());
    (rule.certain ? traits_[noun - kFirstNoun].certain : tested_) |= effects(rule.effect());
  }
  const auto place = [&](const Rules& rules) {
    return std::find(subjects.begin(), subjects.end(), rules.front()->subject.name);
  };
  std::sort(transforms_.begin(), transforms_.end(),
            [&](const Rules& one, const Rules& other) { return place(one) < place(other); });
  minds_readings_ |= gives(effects(k3d));
}

void RuleSet::note_conditions(const Rule& rule, const Conditions& conditions) {
  const bool makes_words = rule.effect() == kWord;
  if (makes_words) watched_nouns_ |= noun_bit(rule.subject.name);
  for (const Condition& condition : conditions) {
    const Name test = condition.test.name;
    asks_for_power_ |= test >= kPowered && test <= kPowered3;
    if (!makes_words) continue;
    minds_readings_ |= test == kIdle;
    if (test != kIdle) watched_nouns_ = ~std::uint64_t{0};
  }
}

Rules& RuleSet::transforms_of(Term subject) {
  const auto group = std::find_if(transforms_.begin(), transforms_.end(), [&](const Rules& rules) {
    return rules.front()->subject == subject;
  });
  return group == transforms_.end() ? transforms_.emplace_back() : *group;
}

const std::shared_ptr<const RuleSet>& RuleCache::get(const Level& level, const Text& text) {
  std::uint64_t hash = mix(level.serial);
  for (const Name word : text) hash = (hash ^ word) * 0x100000001B3ULL;
  const auto found = entries_.find(hash);
  if (found != entries_.end() && found->second.level == level.serial &&
      found->second.rules->text() == text) {
    return found->second.rules;
  }
  auto rules = std::make_shared<const RuleSet>(level, text, true);
  if (rule_count_ > kMaxCachedRules) {
    entries_.clear();
    rule_count_ = 0;
  }
  rule_count_ += rules->all().size() + text.size() / 4;
  return (entries_[hash] = {level.serial, std::move(rules)}).rules;
}

}  // namespace puzzlehand::baba
