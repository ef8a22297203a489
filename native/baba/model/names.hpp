// The words that the engine gives a meaning to, numbered alike in every level.
#pragma once

#include <cstdint>

namespace puzzlehand::baba {

// A word or an object name. A level's own nouns follow the built-in names, then its other words.
using Name = std::uint16_t;

// A name's place gives its type. Each family of four is in the order of the facings.
// clang-format off
enum : Name {
  // Properties.
  kYou, kYou2, k3d, kWin, kStop, kPush, kPull, kSwap, kMove, kAuto, kChill, kShift,
  kSink, kDefeat, kHot, kMelt, kOpen, kShut, kWeak, kFloat,
  kFaceRight, kFaceUp, kFaceLeft, kFaceDown,
  kNudgeRight, kNudgeUp, kNudgeLeft, kNudgeDown,
  kFallRight, kFallUp, kFallLeft, kFallDown,
  kLockedRight, kLockedUp, kLockedLeft, kLockedDown,
  kTele, kMore, kWord, kSleep, kStill, kBonus, kHide, kEnd, kDone, kSelect,
  kReverse, kTurn, kDeturn, kBack, kSafe, kPhantom, kHold, kBoom, kBroken,
  kPower, kPower2, kPower3, kRevert,
  // Verbs.
  kHas, kMake, kEat, kFear, kFollow, kIs, kWrite, kBecome, kMimic,
  // Prefix conditions.
  kLonely, kIdle, kOften, kSeldom, kPowered, kPowered2, kPowered3,
  // Infix conditions.
  kOn, kNear, kNextTo, kFacing, kFacedBy, kSeeing, kWithout, kFeeling,
  kBesideLeft, kBelow, kBesideRight, kAbove,
  kNot, kAnd,
  // Further properties go here, as Effects has no bit left. Ask for them with Facts::does.
  // Nouns.
  kText, kEmpty, kLevel, kAll, kGroup, kGroup2, kGroup3, kCursor, kImage,
  kBuiltInNames,
  kFirstNoun = kText,
  kNoName = 0xFFFF,
};
// clang-format on

constexpr bool is_group(Name name) { return name >= kGroup && name <= kGroup3; }

// For a cheap set of nouns, which may hold a few too many.
constexpr std::uint64_t noun_bit(Name noun) { return std::uint64_t{1} << noun % 64; }

// An effect is what a rule gives its subject: a property, or one of the verbs HAS to FOLLOW.
// A set of effects has one bit for each.
using Effects = std::uint64_t;
constexpr Name kEffectCount = kFollow + 1;
static_assert(kEffectCount <= 64, "Put a new property after kAnd");

template <typename... Names>
constexpr Effects effects(Names... names) {
  return ((Effects{1} << names) | ...);
}

constexpr Effects four_ways(Name rightwards) { return Effects{15} << rightwards; }

constexpr Effects kPlayers = effects(kYou, kYou2, k3d);
constexpr Effects kSolid = effects(kStop, kPush, kPull);

// What a unit is: an object or a word tile, and its name.
using Kind = std::uint16_t;
constexpr Kind kNoKind = 0xFFFF;

constexpr Kind object_kind(Name name) { return static_cast<Kind>(name << 1); }
constexpr Kind tile_kind(Name name) { return static_cast<Kind>(name << 1 | 1); }
constexpr bool is_tile(Kind kind) { return (kind & 1) != 0; }
constexpr Name name_of(Kind kind) { return static_cast<Name>(kind >> 1); }
// The noun by which rules address it.
constexpr Name noun_of(Kind kind) { return is_tile(kind) ? Name{kText} : name_of(kind); }

}  // namespace puzzlehand::baba
