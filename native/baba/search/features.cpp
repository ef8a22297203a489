#include "baba/search/features.hpp"

#include <algorithm>

namespace puzzlehand::baba {
namespace {

// A turn can move hundreds of units; a few of them are enough to tell it by.
constexpr std::size_t kMaxArrivals = 6;
// Beyond this, one more unit made or lost is no news.
constexpr int kMaxSurplus = 8;

enum Sort : std::uint64_t { kCensus, kArrival, kLink, kZone, kRegion, kRule, kSurplus, kTraits };

template <typename... Parts>
std::uint64_t feature(Sort sort, Parts... parts) {
  std::uint64_t hash = sort;
  ((hash = combine(hash, static_cast<std::uint64_t>(parts))), ...);
  return hash;
}

bool can_follow(WordType first, WordType second) {
  using Type = WordType;
  switch (first) {
    case Type::kNounWord:
      return second == Type::kVerb || second == Type::kConjunction || second == Type::kInfix;
    case Type::kVerb:
    case Type::kConjunction:
    case Type::kNegation:
      return second == Type::kNounWord || second == Type::kProperty || second == Type::kNegation ||
             second == Type::kLetter;
    case Type::kProperty:
      return second == Type::kConjunction;
    case Type::kPrefix:
    case Type::kInfix:
      return second == Type::kNounWord;
    case Type::kLetter:
      return second == Type::kLetter || second == Type::kVerb;
    default:
      return false;
  }
}

bool is_wall(const State& state, Cell cell) {
  for (const Slot slot : state.board.at(cell)) {
    const Effects own = state.rules->traits(state.board[slot].noun()).certain;
    if ((own & effects(kStop, kPush, kYou)) == effects(kStop)) return true;
  }
  return state.level->grid.is_edge(cell);
}

}  // namespace

void Features::read(const State& parent, const State& child, const Walks* walks) {
  const Board &board = child.board, &first = level_.start().board;
  situation = child.rules->identity();
  links.clear();
  zones.clear();
  arrivals.clear();
  cornered = 0;
  board.each(Board::kAltered, [&](Slot slot) {
    const Unit& unit = board[slot];
    const bool is_made = slot >= board.first_slots();
    if (is_made) situation += feature(kCensus, unit.kind);
    if (unit.is(kRemoved)) situation -= feature(kCensus, unit.kind);
    if (unit.is(kRemoved) || (walks && slot == walks->walker())) return;
    const bool has_arrived = slot >= parent.board.slots() || parent.board[slot].cell != unit.cell;
    if (has_arrived && arrivals.size() < kMaxArrivals) {
      arrivals.push_back(feature(kArrival, unit.kind, unit.cell));
    }
    if (is_tile(unit.kind) && (is_made || first[slot].cell != unit.cell)) read_word(child, unit);
  });
  if (walks) read_region(walks->region());
  if (arrivals.empty()) arrivals.push_back(feature(kRegion, zones.size()));
}

const std::vector<std::uint64_t>& Features::facts(const State& state) {
  const Board& board = state.board;
  facts_.clear();
  for (const auto& [rule, sentence, in_force] : state.rules->written()) {
    if (!in_force) continue;
    facts_.push_back(feature(kRule, rule.subject.name, rule.subject.negated, rule.verb,
                             rule.object.name, rule.object.negated, rule.conditions.size()));
  }
  for (Name noun = kFirstNoun; noun < level_.vocabulary.noun_end(); ++noun) {
    if (board.none(Board::row(noun))) continue;
    facts_.push_back(feature(kTraits, noun, state.rules->traits(noun).possible));
  }
  surplus_.assign(object_kind(level_.vocabulary.size()), 0);
  board.each(Board::kAltered, [&](Slot slot) {
    surplus_[board[slot].kind] += int{slot >= board.first_slots()} - board[slot].is(kRemoved);
  });
  for (std::size_t kind = 0; kind < surplus_.size(); ++kind) {
    const int surplus = std::clamp(surplus_[kind], -kMaxSurplus, kMaxSurplus);
    if (surplus != 0) facts_.push_back(feature(kSurplus, kind, surplus));
  }
  return facts_;
}

void Features::read_word(const State& state, const Unit& tile) {
  const Grid& grid = level_.grid;
  const std::size_t earlier_links = links.size();
  for (Direction way = 0; way < 4; ++way) {
    for (const Slot slot : state.board.at(grid.next(tile.cell, way))) {
      if (!state.board[slot].is(kReadable)) continue;
      Name first = name_of(tile.kind), second = name_of(state.board[slot].kind);
      if (way == kUp || way == kLeft) std::swap(first, second);
      if (can_follow(level_.vocabulary[first].type, level_.vocabulary[second].type)) {
        links.push_back(feature(kLink, first, second, way % 2));
      }
    }
  }
  const auto is_held = [&](Direction way) {
    return is_wall(state, grid.next(tile.cell, way)) ||
           is_wall(state, grid.next(tile.cell, opposite(way)));
  };
  cornered += links.size() == earlier_links && is_held(kRight) && is_held(kUp);
}

// A zone is a quarter of a block.
void Features::read_region(const CellSet& region) {
  constexpr std::uint64_t kTopLeft = 0x0F0F0F0F;
  for (std::size_t block = 0; block < region.size(); ++block) {
    if (region[block] == 0) continue;
    for (const unsigned shift : {0U, 4U, 32U, 36U}) {
      if (region[block] & kTopLeft << shift) zones.push_back(feature(kZone, block * 64 + shift));
    }
  }
}

}  // namespace puzzlehand::baba
