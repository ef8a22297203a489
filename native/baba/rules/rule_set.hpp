// The rules in force, indexed for lookup. Immutable, and shared by all states with the same text.
#pragma once

#include <array>
#include <memory>
#include <unordered_map>

#include "baba/rules/reader.hpp"
#include "baba/rules/rule.hpp"

namespace puzzlehand::baba {

using Rules = std::vector<const Rule*>;

class RuleSet {
 public:
  struct Written {
    WrittenRule rule;
    std::size_t sentence;  // Where its sentence begins in `text()`.
    bool in_force;
  };

  struct Traits {
    Effects certain = 0;   // What every unit of a noun has.
    Effects possible = 0;  // That, and what depends on a test.
  };

  // `text` begins with the level's base text and ends with the nouns that letters have spelled.
  // Without `shortcuts` no rule counts as certain. Throws LimitReached if it is too complex.
  RuleSet(const Level& level, const Text& text, bool shortcuts);
  RuleSet(const RuleSet&) = delete;
  RuleSet& operator=(const RuleSet&) = delete;

  const Text& text() const { return text_; }
  const std::vector<Written>& written() const { return written_; }
  // Equal for the same written rules, wherever they stand and in whatever order.
  std::uint64_t identity() const { return identity_; }
  const std::vector<Name>& ordinary_nouns() const { return ordinary_nouns_; }
  const std::vector<Rule>& all() const { return rules_; }

  // Whether any rule gives one of `wanted`.
  bool gives(Effects wanted) const { return (given_ & wanted) != 0; }
  // The effects that some rule gives only after a test.
  Effects tested() const { return tested_; }
  const Traits& traits(Name noun) const { return traits_[noun - kFirstNoun]; }
  bool may(Name noun, Effects wanted) const { return (traits(noun).possible & wanted) != 0; }

  // All three are in rule order.
  const Rules& giving(Name effect) const { return by_effect_[effect]; }
  const Rules& about(Name noun) const { return by_subject_[noun - kFirstNoun]; }
  // Grouped by subject.
  const std::vector<Rules>& transforms() const { return transforms_; }
  // The rules X IS NOT Y, which keep X IS ALL from making a Y.
  const Rules& denials() const { return denials_; }
  // The rules X IS GROUP, for all three groups.
  const Rules& memberships() const { return memberships_; }
  // The nouns, each as its `noun_bit`, whose units make the game read the text again by stirring.
  std::uint64_t watched_nouns() const { return watched_nouns_; }
  // Whether it matters when that happens, even if no sentence has changed.
  bool minds_readings() const { return minds_readings_; }
  bool asks_for_power() const { return asks_for_power_; }
  bool transforms_level() const { return transforms_level_; }
  bool says_all_is_done() const { return says_all_is_done_; }

 private:
  void read_text(const Level& level);
  std::vector<bool> supported_rules() const;
  void index(const Vocabulary& vocabulary, bool shortcuts);
  void note_conditions(const Rule& rule, const Conditions& conditions);
  Rules& transforms_of(Term subject);

  Effects given_ = 0;
  Effects tested_ = 0;
  std::vector<Traits> traits_;
  std::vector<Rules> transforms_;
  std::uint64_t watched_nouns_ = noun_bit(kText);
  bool minds_readings_ = false;
  bool asks_for_power_ = false;
  bool transforms_level_ = false;
  bool says_all_is_done_ = false;
  std::uint64_t identity_ = 0;
  std::array<Rules, kEffectCount> by_effect_;
  std::vector<Rules> by_subject_;
  Rules denials_;
  Rules memberships_;
  std::vector<Rule> rules_;
  Text text_;
  std::vector<Written> written_;
  std::vector<Name> ordinary_nouns_;
};

// Play keeps returning to the same few texts, so each is compiled once.
class RuleCache {
 public:
  const std::shared_ptr<const RuleSet>& get(const Level& level, const Text& text);

 private:
  struct Entry {
    std::uint64_t level = 0;
    std::shared_ptr<const RuleSet> rules;
  };
  std::unordered_map<std::uint64_t, Entry> entries_;
  std::size_t rule_count_ = 0;
};

}  // namespace puzzlehand::baba
