#include "baba/search/terrain.hpp"

#include <algorithm>

namespace puzzlehand::baba {
namespace {

// These do nothing to another unit that comes or goes.
constexpr Effects kInert = effects(kFloat, kHide, kSafe, kHas, kPower, kPower2, kPower3);
// Nor do these, but they would change how the walker itself walks.
constexpr Effects kInertInOthers =
    kInert | effects(kWord, kSleep, kStill) | four_ways(kFaceRight) | four_ways(kLockedRight);
// These act only on a partner in the same cell.
constexpr Effects kPaired = effects(kHot, kMelt, kOpen, kShut);
// These act on any unit in the same cell.
constexpr Effects kOnTouch = effects(kSink, kDefeat, kWin, kEnd, kBonus, kShift, kTele);
constexpr Effects kOnEntry = effects(kWeak, kSwap, kEat);

constexpr Effects kSedentary = kInertInOthers | kPaired | kOnTouch | kOnEntry | kSolid;
constexpr Effects kHarmlessInWalker =
    kInert | kPaired | kOnEntry | kSolid | effects(kYou, kSink, kShift, kDefeat);

constexpr Effects partners_of(Effects own) {
  const auto pair = [own](Name one, Name other) {
    return (own & effects(one) ? effects(other) : 0) | (own & effects(other) ? effects(one) : 0);
  };
  return pair(kHot, kMelt) | pair(kOpen, kShut);
}

}  // namespace

Terrain::Terrain(const State& state)
    : rules_(state.rules),
      noun_end_(state.level->vocabulary.noun_end()),
      // Where BACK can be spelled, every step is remembered.
      is_restless_(state.level->vocabulary.has_word(kBack) || !rules_->about(kEmpty).empty() ||
                   rules_->may(kLevel, ~effects(kStop)) || rules_->transforms_level()) {
  for (Name noun = kFirstNoun; noun < noun_end_; ++noun) {
    if (rules_->may(noun, effects(kYou))) players_.push_back(noun);
    if (rules_->may(noun, ~(kSedentary | effects(kYou)))) restless_.push_back(noun);
    if (rules_->may(noun, effects(kShift, kTele))) carriers_.push_back(noun);
    if (rules_->may(noun, effects(kPull))) pulled_.push_back(noun);
  }
  for (const Rule& rule : rules_->all()) {
    note_conditions(rule.subject.name, rule.conditions);
    for (const Conditions& spared : rule.exceptions) note_conditions(rule.subject.name, spared);
  }
}

void Terrain::note_conditions(Name subject, const Conditions& conditions) {
  for (const Condition& condition : conditions) {
    const bool is_local = condition.test.name == kOn || condition.test.name == kLonely;
    (is_local ? tested_ : restless_).push_back(subject);
    is_restless_ |= subject == kLevel;
  }
}

Slot Terrain::lone_walker(const Board& board) const {
  const auto is_present = [&](Name noun) { return !board.none(Board::row(noun)); };
  const auto has_rider = [&](Name noun) {
    return board.any(Board::row(noun), Board::kCrowded, [](Slot) { return true; });
  };
  if (is_restless_ || std::any_of(restless_.begin(), restless_.end(), is_present) ||
      std::any_of(carriers_.begin(), carriers_.end(), has_rider)) {
    return kNoSlot;
  }
  Slot walker = kNoSlot;
  const auto is_second = [&](Slot slot) { return std::exchange(walker, slot) != kNoSlot; };
  for (const Name noun : players_) {
    if (board.any(Board::row(noun), is_second)) return kNoSlot;
  }
  if (walker == kNoSlot || board[walker].is(kReadable)) return kNoSlot;
  const RuleSet::Traits& traits = rules_->traits(board[walker].noun());
  const bool is_plain = (traits.certain & effects(kYou)) && !(traits.possible & ~kHarmlessInWalker);
  return is_plain ? walker : kNoSlot;
}

void Terrain::classify(Name walker, std::vector<Ground>& grounds) const {
  grounds.resize(noun_end_);
  for (Name noun = kFirstNoun; noun < noun_end_; ++noun) grounds[noun] = ground_of(noun, walker);
}

Ground Terrain::ground_of(Name noun, Name walker) const {
  const Effects own = rules_->traits(walker).possible;
  if ((own & (kOnEntry | effects(kSink, kShift))) || is_tested(walker) || is_tested(noun)) {
    return Ground::kEventful;
  }
  const Effects inert = kInertInOthers | (kPaired & ~partners_of(own));
  const Effects felt = rules_->traits(noun).possible & ~inert;
  if (felt == 0) return Ground::kFloor;
  return (felt & ~kOnTouch) == effects(kStop) ? Ground::kWall : Ground::kEventful;
}

bool Terrain::is_tested(Name noun) const {
  return std::find(tested_.begin(), tested_.end(), noun) != tested_.end();
}

}  // namespace puzzlehand::baba
