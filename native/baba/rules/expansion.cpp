#include "baba/rules/expansion.hpp"

#include <algorithm>

#include "baba/model/state.hpp"

namespace puzzlehand::baba {
namespace {

// Not a limit of the game: it bounds the time and memory that any text can take.
constexpr std::size_t kMaxExpansionWork = 400'000;

void add_need(Condition& condition, Term what, int count = 1) {
  for (Need& need : condition.needs) {
    if (need.what == what) {
      need.count += count;
      return;
    }
  }
  condition.needs.push_back({what, count});
}

template <typename Item>
void append(std::vector<Item>& items, const std::vector<Item>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

std::size_t weight(const Conditions& conditions) {
  std::size_t total = 0;
  for (const Condition& condition : conditions) total += 1 + condition.needs.size();
  return total;
}

bool is_membership(const Rule& rule) { return rule.verb == kIs && is_group(rule.object.name); }

class Expansion {
 public:
  Expansion(const Vocabulary& vocabulary, const std::vector<Name>& nouns)
      : vocabulary_(vocabulary), nouns_(nouns) {}

  std::vector<Rule> run(const std::vector<WrittenRule>& written, std::vector<bool>& in_force) {
    for (std::uint32_t source = 0; source < written.size(); ++source) {
      if (in_force[source]) add_written(written[source], source);
    }
    expand_all();
    expand_mimics();
    expand_groups();
    drop([](const Rule& rule) {
      return rule.subject.negated || rule.subject.name == kAll || is_group(rule.subject.name);
    });
    for (const Rule& rule : rules_) in_force[rule.source] = false;
    cancel(rules_);
    protect();
    for (const Rule& rule : rules_) in_force[rule.source] = true;
    return std::move(rules_);
  }

 private:
  void spend(std::size_t work) {
    work_ += work;
    if (work_ > kMaxExpansionWork) throw LimitReached{Destruction::kTooComplex};
  }

  void add(Rule rule) {
    spend(16 + weight(rule.conditions));
    for (const Conditions& exception : rule.exceptions) spend(weight(exception));
    rules_.push_back(std::move(rule));
  }

  void add_for(Name subject, Rule rule) {
    rule.subject = {subject};
    add(std::move(rule));
  }

  template <typename Predicate>
  void drop(Predicate unwanted) {
    rules_.erase(std::remove_if(rules_.begin(), rules_.end(), unwanted), rules_.end());
  }

  // The nouns of ALL, NOT ALL or NOT X.
  std::vector<Name> meaning(Term term) const {
    if (term == Term{kAll, true}) return {kEmpty, kText};
    std::vector<Name> nouns = nouns_;
    nouns.erase(std::remove(nouns.begin(), nouns.end(), term.name), nouns.end());
    return nouns;
  }

  void add_written(const WrittenRule& written, std::uint32_t source) {
    Rule rule{written.subject, written.verb, written.object, {}, {}, source};
    for (const WrittenCondition& condition : written.conditions) {
      Condition& compiled = rule.conditions.emplace_back(Condition{condition.test, {}});
      for (const Term argument : condition.arguments) {
        if (argument.name != kAll) {
          add_need(compiled, argument);
          continue;
        }
        spend(nouns_.size());
        for (const Name noun : meaning(argument)) add_need(compiled, {noun});
      }
    }
    if (!rule.subject.negated || is_group(rule.subject.name)) return add(rule);
    for (const Name noun : meaning(rule.subject)) add_for(noun, rule);
  }

  void expand_all() {
    for (std::size_t index = 0; index < rules_.size(); ++index) {
      Rule rule = rules_[index];
      if (rule.subject.name == kAll) {
        for (const Name noun : nouns_) add_for(noun, rule);
      } else if (rule.object.name == kAll && !rule.object.negated && rule.verb != kIs &&
                 rule.verb != kWrite && rule.verb != kBecome) {
        for (const Name noun : nouns_) {
          rule.object.name = noun;
          add(rule);
        }
      }
    }
  }

  void expand_mimics() {
    std::vector<Rule> mimics;
    for (const Rule& rule : rules_) {
      if (rule.verb == kMimic && rule.subject.name != kAll) mimics.push_back(rule);
    }
    cancel(mimics);
    const std::size_t originals = rules_.size();
    for (const Rule& mimic : mimics) {
      if (mimic.object.negated) continue;
      spend(originals / 16);
      for (std::size_t index = 0; index < originals; ++index) {
        if (!(rules_[index].subject == mimic.object) || rules_[index].verb == kMimic) continue;
        Rule copy = rules_[index];
        copy.subject = mimic.subject;
        copy.source = mimic.source;
        add(restricted(std::move(copy), mimic));
      }
    }
  }

  static Rule restricted(Rule rule, const Rule& by) {
    append(rule.conditions, by.conditions);
    append(rule.exceptions, by.exceptions);
    return rule;
  }

  // The rules `X IS group` for plain nouns X, through other groups too. `within` has a bit for each
  // group that is already being listed.
  std::vector<Rule> members(Term group, unsigned within = 0) {
    const unsigned self = 1U << (group.name - kGroup);
    if (within & self) return {};
    std::vector<Rule> found;
    spend(rules_.size() / 16);
    for (std::size_t index = 0; index < ungrouped_; ++index) {
      const Rule& rule = rules_[index];
      if (!is_membership(rule) || rule.object.name != group.name) continue;
      if (rule.subject.name == kAll) continue;
      spend(1 + weight(rule.conditions));
      if (!is_group(rule.subject.name)) {
        found.push_back(rule);
        continue;
      }
      for (const Rule& member : members(rule.subject, within | self)) {
        found.push_back(restricted(rule, member));
        found.back().subject = member.subject;
        spend(1 + weight(found.back().conditions));
      }
    }
    cancel(found);
    found.erase(std::remove_if(found.begin(), found.end(),
                               [](const Rule& rule) { return rule.object.negated; }),
                found.end());
    return group.negated ? outsiders(found) : found;
  }

  std::vector<Rule> outsiders(const std::vector<Rule>& memberships) {
    std::vector<Rule> found;
    for (const Name noun : nouns_) {
      spend(1 + memberships.size() / 16);
      Rule outsider{{noun}, kIs, {}, {}, {}};
      bool always_member = false;
      for (const Rule& membership : memberships) {
        if (membership.subject.name != noun) continue;
        always_member |= membership.conditions.empty();
        outsider.exceptions.push_back(membership.conditions);
      }
      if (!always_member) found.push_back(std::move(outsider));
    }
    return found;
  }

  void expand_groups() {
    ungrouped_ = rules_.size();
    for (std::size_t index = 0; index < rules_.size(); ++index) {
      Rule rule = rules_[index];
      if (is_group(rule.subject.name)) {
        for (const Rule& member : members(rule.subject)) {
          add_for(member.subject.name, restricted(rule, member));
        }
      } else if (is_group(rule.object.name) && rule.verb != kIs && rule.verb != kWrite) {
        for (const Rule& member : members({rule.object.name})) {
          rule.object.name = member.subject.name;
          add(rule);
        }
      }
    }
    for (Rule& rule : rules_) {
      for (Condition& condition : rule.conditions) expand_group_arguments(condition);
      for (Conditions& exception : rule.exceptions) {
        for (Condition& condition : exception) expand_group_arguments(condition);
      }
    }
  }

  void expand_group_arguments(Condition& condition) {
    Condition expanded{condition.test, {}};
    for (const Need& need : condition.needs) {
      if (!is_group(need.what.name)) {
        add_need(expanded, need.what, need.count);
        continue;
      }
      const std::vector<Rule> found = members(need.what);
      expanded.impossible |= found.empty();
      for (const Rule& member : found) add_need(expanded, member.subject, need.count);
    }
    condition = std::move(expanded);
  }

  // Disables each rule that a `blocks` rule `targets`: wholly, or where the blocker's conditions
  // hold.
  template <typename Blocks, typename Targets>
  void disable(std::vector<Rule>& rules, Blocks blocks, Targets targets) {
    for (const Rule& blocker : rules) {
      if (!blocks(blocker)) continue;
      spend(rules.size() / 64);
      for (Rule& rule : rules) {
        if (!(rule.subject == blocker.subject) || !targets(blocker, rule)) continue;
        spend(weight(blocker.conditions));
        if (blocker.conditions.empty()) rule.verb = kNoName;
        rule.exceptions.push_back(blocker.conditions);
      }
    }
    const auto disabled = [](const Rule& rule) { return rule.verb == kNoName; };
    rules.erase(std::remove_if(rules.begin(), rules.end(), disabled), rules.end());
  }

  void cancel(std::vector<Rule>& rules) {
    disable(
        rules, [](const Rule& rule) { return rule.object.negated; },
        [&](const Rule& blocker, const Rule& rule) {
          if (rule.verb != blocker.verb || rule.object.negated) return false;
          return rule.object.name == blocker.object.name ||
                 (blocker.object.name == kAll && vocabulary_.is_ordinary_noun(rule.object.name));
        });
  }

  void protect() {
    disable(
        rules_, [](const Rule& rule) { return rule.verb == kIs && rule.object == rule.subject; },
        [&](const Rule&, const Rule& rule) {
          return !rule.object.negated && is_transform(vocabulary_, rule);
        });
  }

  const Vocabulary& vocabulary_;
  const std::vector<Name>& nouns_;
  std::vector<Rule> rules_;
  std::size_t ungrouped_ = 0;  // How many rules there were before groups were expanded.
  std::size_t work_ = 0;
};

}  // namespace

std::vector<Rule> expand(const Vocabulary& vocabulary, const std::vector<WrittenRule>& written,
                         const std::vector<Name>& nouns, std::vector<bool>& in_force) {
  return Expansion(vocabulary, nouns).run(written, in_force);
}

bool is_transform(const Vocabulary& vocabulary, const Rule& rule) {
  const Name object = rule.object.name;
  if (rule.object.negated) return rule.verb == kIs && object == rule.subject.name;
  if (rule.verb == kWrite) return true;
  if (rule.verb != kBecome && (rule.verb != kIs || object == rule.subject.name)) return false;
  return object == kRevert || (vocabulary.is_noun(object) && !is_group(object));
}

}  // namespace puzzlehand::baba
