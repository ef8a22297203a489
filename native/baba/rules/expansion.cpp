#include "baba/rules/expansion.hpp"

#include <algorithm>

namespace puzzlehand::baba {
namespace {

// Not a limit of the game: it bounds the time and memory that any text can take.
constexpr std::size_t kMaxExpansionWork = 400'000;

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

bool has_all_for_object(const Rule& rule) {
  return rule.object == Term{kAll} && rule.verb != kIs && rule.verb != kWrite;
}

class Expansion {
 public:
  Expansion(const Level& level, const std::vector<Name>& nouns)
      : level_(level), vocabulary_(level.vocabulary), nouns_(nouns) {}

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

  Condition compiled(const WrittenCondition& written) {
    Condition condition{written.test, {}};
    bool wants_all = false;
    for (const Term argument : written.arguments) {
      wants_all |= argument == Term{kAll};
      condition.names_group |= is_group(argument.name);
      if (argument.name != kAll) condition.add_need(argument);
      if (argument == Term{kAll, true}) {
        for (const Name noun : meaning(argument)) condition.add_need({noun});
      }
    }
    if (!wants_all) return condition;
    spend(nouns_.size());
    std::vector<Name> nouns = nouns_;
    if (level_.knows_level_noun()) nouns.push_back(kLevel);
    const std::vector<Term>& named = written.arguments;
    for (const Name noun : nouns) {
      if (std::count(named.begin(), named.end(), Term{noun}) == 0) condition.add_need({noun});
    }
    return condition;
  }

  // A rule about NOT X becomes one for each other noun. It stays too, if its ALL is yet to come.
  void add_with_nouns(const Rule& rule) {
    const bool lists_nouns = rule.subject.negated && !is_group(rule.subject.name);
    if (!lists_nouns || has_all_for_object(rule)) add(rule);
    if (!lists_nouns) return;
    for (const Name noun : meaning(rule.subject)) add_for(noun, rule);
  }

  void add_written(const WrittenRule& written, std::uint32_t source) {
    Rule rule{written.subject, written.verb, written.object, {}, {}, source};
    for (const WrittenCondition& each : written.conditions)
      rule.conditions.push_back(compiled(each));
    add_with_nouns(rule);
  }

  // As in the game, ALL or NOT X for a subject with ALL for an object gives each rule twice: once
  // by way of the subject, and once by way of the object.
  void expand_all() {
    for (std::size_t index = 0; index < rules_.size(); ++index) {
      const Rule rule = rules_[index];
      if (has_all_for_object(rule)) {
        for (const Name noun : nouns_) {
          Rule each = rule;
          each.object.name = noun;
          add_with_nouns(each);
        }
      }
      if (rule.subject == Term{kAll}) {
        for (const Name noun : nouns_) add_for(noun, rule);
      }
    }
    drop([](const Rule& rule) { return rule.subject.negated && !is_group(rule.subject.name); });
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
      const bool about_itself = is_membership(rule) && rule.subject == Term{rule.object.name};
      if (about_itself) {
        const std::vector<Rule> group = members(rule.subject);
        if (rule.object.negated && !group.empty()) throw LimitReached{Destruction::kInfiniteLoop};
        pair_members(rule, group);
      } else if (is_group(rule.subject.name)) {
        for (const Rule& member : members(rule.subject)) {
          add_for(member.subject.name, restricted(rule, member));
        }
      } else if (is_group(rule.object.name) && rule.verb != kIs && rule.verb != kWrite) {
        for (const Rule& member : members({rule.object.name})) {
          rule.object.name = member.subject.name;
          add(restricted(rule, member));  // The game tests a member's conditions on the subject.
        }
      }
    }
  }

  // GROUP IS GROUP makes each member into each member, and so also protects each.
  void pair_members(const Rule& rule, const std::vector<Rule>& group) {
    for (const Rule& subject : group) {
      for (const Rule& object : group) {
        Rule pair = restricted(restricted(rule, subject), object);
        pair.object = object.subject;
        add_for(subject.subject.name, std::move(pair));
      }
    }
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
          const bool denies_all = blocker.object.name == kAll && blocker.verb != kMimic;
          return rule.object.name == blocker.object.name ||
                 (denies_all && vocabulary_.is_ordinary_noun(rule.object.name));
        });
  }

  void protect() {
    disable(
        rules_, [](const Rule& rule) { return rule.verb == kIs && rule.object == rule.subject; },
        [&](const Rule&, const Rule& rule) {
          return !rule.object.negated && rule.verb != kBecome && is_transform(vocabulary_, rule);
        });
  }

  const Level& level_;
  const Vocabulary& vocabulary_;
  const std::vector<Name>& nouns_;
  std::vector<Rule> rules_;
  std::size_t ungrouped_ = 0;  // How many rules there were before groups were expanded.
  std::size_t work_ = 0;
};

}  // namespace

std::vector<Rule> expand(const Level& level, const std::vector<WrittenRule>& written,
                         const std::vector<Name>& nouns, std::vector<bool>& in_force) {
  return Expansion(level, nouns).run(written, in_force);
}

bool is_transform(const Vocabulary& vocabulary, const Rule& rule) {
  const Name object = rule.object.name;
  if (rule.object.negated)
    return (rule.verb == kIs || rule.verb == kBecome) && object == rule.subject.name;
  if (rule.verb == kWrite) return true;
  if (rule.verb != kBecome && (rule.verb != kIs || object == rule.subject.name)) return false;
  return object == kRevert || (vocabulary.is_noun(object) && !is_group(object));
}

}  // namespace puzzlehand::baba
