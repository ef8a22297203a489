// LEVEL IS X ends play, and leaves a list of what the level's icon becomes on its map.
#include "baba/engine.hpp"
#include "baba/turn/phases.hpp"

namespace puzzlehand::baba {
namespace {

constexpr std::size_t kMaxLevelProducts = 50;

void add_products(const Turn& turn, const RuleSet& noted, const Rule& rule,
                  std::vector<Kind>& products) {
  if (rule.verb == kWrite || rule.object.name != kAll) {
    return products.push_back(turn.product(kTheLevel, rule));
  }
  for (const Name noun : noted.ordinary_nouns())
    products.push_back(turn.level.vocabulary[noun].object);
}

}  // namespace

void transform_level(Turn& turn, const RuleSet& noted) {
  if (turn.state.outcome != Outcome::kNone || turn.state.destruction != Destruction::kNone) return;
  std::vector<Kind> products;
  bool reverts = false;
  for (const Rules& rules : noted.transforms()) {
    for (const Rule* rule : rules) {
      if (rule->subject.name != kLevel || !turn.holds(*rule, kTheLevel)) continue;
      const Name object = rule->verb == kWrite ? Name{kNoName} : rule->object.name;
      if (rule->object.negated || object == kEmpty) return turn.destroy_level(Destruction::kByRule);
      reverts |= object == kRevert;
      if (object != kRevert) add_products(turn, noted, *rule, products);
    }
  }
  if (reverts) return turn.finish(Outcome::kTransform);
  products.erase(std::remove(products.begin(), products.end(), kNoKind), products.end());
  if (products.size() >= kMaxLevelProducts) throw LimitReached{Destruction::kTooComplex};
  for (std::uint32_t place = 0; place < products.size(); ++place) {
    turn.state.notes.set(Notes::key(Topic::kLevelProduct, place), products[place] + 1U);
  }
  if (!products.empty()) turn.finish(Outcome::kTransform);
}

std::vector<Kind> level_products(const State& state) {
  std::vector<Kind> products;
  state.notes.each(Topic::kLevelProduct, [&](std::uint32_t place) {
    products.push_back(
        static_cast<Kind>(state.notes.get(Notes::key(Topic::kLevelProduct, place)) - 1));
  });
  return products;
}

}  // namespace puzzlehand::baba
