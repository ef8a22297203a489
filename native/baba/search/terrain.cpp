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
// These act on a player in the same cell, and those on any unit there.
constexpr Effects kOnPlayers = effects(kDefeat, kWin, kEnd, kBonus);
constexpr Effects kOnAll = effects(kSink, kShift, kTele, kMake);
constexpr Effects kOnTouch = kOnPlayers | kOnAll;
constexpr Effects kOnEntry = effects(kWeak, kSwap, kEat);

constexpr Effects kSedentary = kInertInOthers | kPaired | kOnTouch | kOnEntry | kSolid;
// Once at rest, a unit with these stays so until something solid moves.
constexpr Effects kSettling = four_ways(kFallRight) | effects(kMore);
constexpr Effects kHarmlessInWalker =
    kInert | kPaired | kOnEntry | kSolid | effects(kYou, kSink, kShift, kDefeat);
// A unit with no more than these leaves one cell for the next, and that is all.
constexpr Effects kPlainInMovers =
    kInert | kPaired | kOnPlayers | effects(kYou, kStop, kPush, kSleep, kSink, kShift, kTele);

// What a thread may keep of terrains, with the rule sets that they keep alive.
constexpr std::size_t kCacheBytes = 8 << 20, kRuleSetBytes = 6 << 10, kRuleBytes = 250;

constexpr Effects partners_of(Effects own) {
  const auto pair = [own](Name one, Name other) {
    return (own & effects(one) ? effects(other) : 0) | (own & effects(other) ? effects(one) : 0);
  };
  return pair(kHot, kMelt) | pair(kOpen, kShut);
}

// What `other` and a mover do not do to each other, because only one of them floats.
constexpr Effects out_of_reach(Effects mover, Effects other) {
  return (mover ^ other) & effects(kFloat) ? effects(kSink, kDefeat, kHot, kMelt) : 0;
}

}  // namespace

Terrain::Terrain(const State& state)
    : rules_(state.rules),
      // Where BACK can be spelled, every step is remembered.
      is_restless_(state.level->vocabulary.has_word(kBack) || !rules_->about(kEmpty).empty() ||
                   rules_->may(kLevel, ~effects(kStop)) || rules_->transforms_level() ||
                   rules_->may(kImage, effects(kWin)) || rules_->minds_readings()),
      natures_(state.level->vocabulary.noun_end()),
      is_tested_(natures_.size()) {
  for (Name noun = kFirstNoun; noun < natures_.size(); ++noun) {
    const Effects nature = natures_[noun] = rules_->traits(noun).possible;
    if (nature & effects(kYou)) players_.push_back(noun);
    if (nature & (kPlayers | effects(kSelect))) steered_.push_back(noun);
    if (nature & ~(kSedentary | kSettling | effects(kYou))) restless_.push_back(noun);
    if (nature & kSettling) settling_.push_back(noun);
    if (nature & effects(kShift, kTele)) carriers_.push_back(noun);
    if (nature & effects(kPull)) pulled_.push_back(noun);
  }
  for (const Rule& rule : rules_->all()) {
    // X IS ALL makes again whatever leaves its cell.
    if (rule.object.name == kAll) restless_.push_back(rule.subject.name);
    note_conditions(rule.subject.name, rule.conditions);
    for (const Conditions& spared : rule.exceptions) note_conditions(rule.subject.name, spared);
  }
}

void Terrain::note_conditions(Name subject, const Conditions& conditions) {
  for (const Condition& condition : conditions) {
    is_tested_[subject] = true;
    if (condition.test.name != kOn && condition.test.name != kLonely) restless_.push_back(subject);
    is_restless_ |= subject == kLevel;
    tests_idle_ |= condition.test.name == kIdle;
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
  const Effects harmless =
      has_settled_units(board) ? kHarmlessInWalker & ~(kSolid | kOnEntry) : kHarmlessInWalker;
  return (traits.certain & effects(kYou)) && !(traits.possible & ~harmless) ? walker : kNoSlot;
}

bool Terrain::has_settled_units(const Board& board) const {
  return std::any_of(settling_.begin(), settling_.end(),
                     [&](Name noun) { return !board.none(Board::row(noun)); });
}

bool Terrain::heeds_keys(const Board& board) const {
  const auto exists = [&](Name noun) {
    return noun == kEmpty || noun == kLevel || !board.none(Board::row(noun));
  };
  return tests_idle_ || std::any_of(steered_.begin(), steered_.end(), exists);
}

Meeting Terrain::meeting(Name mover, Name other) const {
  const Effects own = natures_[mover], its = natures_[other], pairs = partners_of(own) & its;
  if (is_tested_[mover] || is_tested_[other] || other == kLevel || (own & ~kPlainInMovers) ||
      (its & (kOnEntry | effects(kPull, kMake))) || (pairs & effects(kOpen, kShut))) {
    return Meeting::kUnknown;
  }
  if (its & effects(kPush)) return its & ~kPlainInMovers ? Meeting::kUnknown : Meeting::kPushes;
  if (its & effects(kStop)) return Meeting::kStops;
  const Effects touch =
      pairs | ((own | its) & kOnAll) | (own & effects(kYou) ? its & kOnPlayers : 0);
  return touch & ~out_of_reach(own, its) ? Meeting::kUnknown : Meeting::kNothing;
}

bool Terrain::disturbs(Name mover, Name other) const {
  const Effects own = natures_[mover], its = natures_[other];
  const Effects harm =
      (partners_of(own) & its) | ((own | its) & effects(kSink, kShift, kTele, kWeak));
  return harm != 0 && ((own ^ its) & effects(kFloat)) == 0;
}

void Terrain::prepare(const Level& level, const Blocks& blocks, Name walker) {
  if (std::exchange(walker_, walker) == walker) return;
  grounds_.resize(natures_.size());
  for (Name noun = kFirstNoun; noun < natures_.size(); ++noun) {
    grounds_[noun] = ground_of(noun, walker);
  }
  const bool is_fragile = (natures_[walker] & effects(kWeak)) != 0;
  first_edges_.assign(level.grid.size(),
                      is_fragile ? kBarred | kFirm | kEventful : kBarred | kFirm);
  for (const Cell cell : level.grid.inside()) first_edges_[cell] = kFloor;
  first_grounds_ = first_edges_;
  first_floor_ = blocks.all_cells();
  const Board& first = level.start().board;
  first.each(Board::kPresent, [&](Slot slot) {
    const Ground ground = first_grounds_[first[slot].cell] |= grounds_[first[slot].noun()];
    if (ground != kFloor) blocks.assign(first_floor_, first[slot].cell, false);
  });
}

Ground Terrain::ground_of(Name noun, Name walker) const {
  const Effects own = natures_[walker], its = natures_[noun];
  // Other players are never there when it must be certain, and otherwise move along.
  if (its & effects(kYou)) return kFloor;
  const Ground body = its & effects(kPush) ? kPushable : its & kSolid ? kFirm : kFloor;
  const auto eventful = static_cast<Ground>(kBarred | kEventful | body);
  if ((own & (kOnEntry | effects(kSink, kShift))) || is_tested_[walker] || is_tested_[noun]) {
    return eventful;
  }
  const Effects inert = kInertInOthers | (kPaired & ~partners_of(own)) | out_of_reach(own, its);
  const Effects felt = its & ~inert;
  if (felt == 0) return kFloor;
  if ((felt & ~kOnTouch) == effects(kStop) && noun != kLevel) return kBarred | kFirm;
  // It leaves no player, and the same text.
  const bool is_fatal = (felt & ~effects(kDefeat, kSink, kHot)) == 0 && !(own & effects(kSafe)) &&
                        !rules_->gives(effects(kWord, kHas)) && rules_->may(kText, kSolid);
  return is_fatal ? Ground{kBarred} : eventful;
}

const std::shared_ptr<Terrain>& Terrains::of(const State& state) {
  const RuleSet& rules = *state.rules;
  // The same written rules can expand differently once letters have spelled a new noun.
  const std::uint64_t identity = rules.identity() + rules.all().size();
  if (last_ != nullptr && identity == last_identity_) return *last_;
  if (bytes_ > kCacheBytes) {
    known_.clear();
    bytes_ = 0;
  }
  std::shared_ptr<Terrain>& terrain = known_[identity];
  if (!terrain) {
    terrain = std::make_shared<Terrain>(state);
    bytes_ += 2 * level_.grid.size() + kRuleSetBytes + rules.all().size() * kRuleBytes;
  }
  last_ = &terrain;
  last_identity_ = identity;
  return terrain;
}

}  // namespace puzzlehand::baba
