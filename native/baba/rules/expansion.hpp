// From rules as written to the plain rules in force.
#pragma once

#include "baba/model/level.hpp"
#include "baba/rules/rule.hpp"

namespace puzzlehand::baba {

// Works out NOT, ALL, MIMIC and GROUP, then applies NOT rules and X IS X. `nouns` are the ordinary
// nouns. `in_force` says which written rules count; it is cleared for those that end up wholly
// disabled. Throws LimitReached if there would be too many rules.
std::vector<Rule> expand(const Level& level, const std::vector<WrittenRule>& written,
                         const std::vector<Name>& nouns, std::vector<bool>& in_force);

// Whether the rule replaces its subject: X IS Y, X IS NOT X, X IS REVERT, WRITE or BECOME.
bool is_transform(const Vocabulary& vocabulary, const Rule& rule);

}  // namespace puzzlehand::baba
