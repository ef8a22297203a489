#include "baba/search/features.hpp"

#include <algorithm>

namespace puzzlehand::baba {
namespace {

// A turn can move hundreds of units; a few of them are enough to tell it by.
constexpr std::size_t kMaxArrivals = 6, kMaxRooms = 24;
// Beyond this, one more unit made or lost is no news.
constexpr int kMaxSurplus = 8;
constexpr int kPlaceSide = 3;
// WIN is the one word that no level can do without.
constexpr int kWorthOfWin = 4;

enum Sort : std::uint64_t {
  kUnitCount,
  kArrival,
  kLink,
  kZone,
  kRegion,
  kRule,
  kSurplus,
  kTraits,
  kAccess,
  kVisit,
  kPlace,
};

template <typename... Parts>
std::uint64_t feature(Sort sort, Parts... parts) {
  std::uint64_t hash = sort + 1;
  ((hash = hash * 0x9E3779B97F4A7C15ULL + static_cast<std::uint64_t>(parts)), ...);
  return mix(hash);
}

std::uint64_t feature_of(const Rule& rule) {
  const Name test = rule.conditions.empty() ? Name{kNoName} : rule.conditions.front().test.name;
  return feature(kRule, rule.subject.name, rule.verb, rule.object.name, rule.object.negated, test);
}

bool is_about_something(const Rule& rule, const Board& board) {
  const Name noun = rule.subject.name;
  return noun == kEmpty || noun == kLevel || !board.none(Board::row(noun));
}

bool is_wall(const State& state, Cell cell) {
  for (const Slot slot : state.board.at(cell)) {
    const Effects own = state.rules->traits(state.board[slot].noun()).certain;
    if ((own & effects(kStop, kPush, kYou)) == effects(kStop)) return true;
  }
  return state.level->grid.is_edge(cell);
}

int worth_of(const Unit& tile) { return tile.kind == tile_kind(kWin) ? kWorthOfWin : 1; }

void add_once(Features::List& list, std::uint64_t item) {
  if (std::find(list.begin(), list.end(), item) == list.end()) list.push_back(item);
}

}  // namespace

Features::Features(Space& space)
    : level_(*space.problem().start.level), terrains_(space.terrains()), rooms_(space) {
  const Grid& grid = level_.grid;
  for (Cell cell = 0; cell < grid.size(); ++cell) {
    place_of_.push_back(
        static_cast<std::uint16_t>(grid.x(cell) / kPlaceSide * 128 + grid.y(cell) / kPlaceSide));
  }
}

void Features::read(const State& parent, const State& child, Slot walker, Region& region) {
  const Board& board = child.board;
  for (List* list : {&stage, &links, &zones, &places, &arrivals}) list->clear();
  moved = cornered = lost = freedom = 0;
  access = 0;
  situation = 0;
  for (const Rule& rule : child.rules->all()) {
    if (is_about_something(rule, board)) situation += feature_of(rule);
  }
  board.each(Board::kAltered, [&](Slot slot) {
    const Unit& unit = board[slot];
    if (slot >= board.first_slots()) situation += feature(kUnitCount, unit.kind);
    if (unit.is(kRemoved)) situation -= feature(kUnitCount, unit.kind);
    if (unit.is(kRemoved) && is_tile(unit.kind)) lost += worth_of(unit);
    if (!unit.is(kRemoved) && slot != walker) read_unit(parent, child, slot);
  });
  for (const Name noun : terrains_.of(child)->players()) {
    board.any(Board::row(noun), [&](Slot slot) {
      if (walker == kNoSlot) region.survey(child, walker = slot);
      note_access(rooms_.of(board[slot].cell));
      return stage.size() >= kMaxRooms;
    });
  }
  player = walker;
  if (player != kNoSlot) {
    read_region(region.cells());
    read_freedom(child, region);
  }
  if (arrivals.empty()) arrivals.push_back(feature(kRegion, zones.size()));
}

void Features::read_unit(const State& parent, const State& child, Slot slot) {
  const Board &board = child.board, &first = level_.start().board;
  const Unit& unit = board[slot];
  const bool has_arrived = slot >= parent.board.slots() || parent.board[slot].cell != unit.cell;
  if (has_arrived && arrivals.size() < kMaxArrivals) {
    arrivals.push_back(feature(kArrival, unit.kind, unit.cell));
  }
  const bool is_made = slot >= board.first_slots();
  if (!is_made && first[slot].cell == unit.cell) return;
  if (is_tile(unit.kind)) read_word(child, unit);
  if (child.rules->may(unit.noun(), effects(kYou))) return;
  moved += !is_made;
  if (is_made && !child.rules->may(unit.noun(), effects(kPush))) return;
  if (has_arrived && places.size() < kMaxArrivals) {
    places.push_back(feature(kPlace, unit.kind, place_of_[unit.cell]));
  }
  const unsigned room = rooms_.of(unit.cell);
  const bool has_left = !is_made && room != rooms_.of(first[slot].cell) && room != Rooms::kNook;
  if (has_left && stage.size() < kMaxRooms) {
    add_once(stage, feature(kVisit, unit.kind, room));
  }
}

const Features::List& Features::facts(const State& state) {
  const Board& board = state.board;
  facts_.clear();
  for (const Rule& rule : state.rules->all()) {
    if (is_about_something(rule, board)) facts_.push_back(feature_of(rule));
  }
  for (Name noun = kFirstNoun; noun < level_.vocabulary.noun_end(); ++noun) {
    if (board.none(Board::row(noun))) continue;
    facts_.push_back(feature(kTraits, noun, state.rules->traits(noun).possible));
  }
  surplus_.assign(object_kind(level_.vocabulary.size()), 0);
  board.each(Board::kAltered, [&](Slot slot) {
    surplus_[board[slot].kind] += int{slot >= board.first_slots()} - board[slot].is(kRemoved);
  });
  board.each(Board::kAltered, [&](Slot slot) {
    const Kind kind = board[slot].kind;
    const int surplus = std::clamp(std::exchange(surplus_[kind], 0), -kMaxSurplus, kMaxSurplus);
    if (surplus != 0) facts_.push_back(feature(kSurplus, kind, surplus));
  });
  return facts_;
}

void Features::read_word(const State& state, const Unit& tile) {
  const Grid& grid = level_.grid;
  const std::size_t earlier_links = links.size();
  unsigned walls = 0;
  for (Direction way = 0; way < 4; ++way) {
    const Cell beside = grid.next(tile.cell, way);
    walls |= unsigned{is_wall(state, beside)} << way % 2;
    for (const Slot slot : state.board.at(beside)) {
      if (!state.board[slot].is(kReadable)) continue;
      Name first = name_of(tile.kind), second = name_of(state.board[slot].kind);
      if (way == kUp || way == kLeft) std::swap(first, second);
      if (reads_on(level_.vocabulary[first].type, level_.vocabulary[second].type)) {
        links.push_back(feature(kLink, first, second, way % 2));
      }
    }
  }
  if (links.size() != earlier_links) return;
  if (walls == 3) cornered += worth_of(tile);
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
  unsigned last = Rooms::kNook;
  rooms_.each_among(region, [&](unsigned room) {
    if (std::exchange(last, room) != room) note_access(room);
  });
}

void Features::note_access(unsigned room) {
  const std::size_t before = stage.size();
  if (room != Rooms::kNook && before < kMaxRooms) add_once(stage, feature(kAccess, room));
  if (stage.size() > before) access += stage.back();
}

void Features::read_freedom(const State& state, const Region& region) {
  const Grid& grid = level_.grid;
  state.board.each(Board::kWords, [&](Slot slot) {
    const Cell cell = state.board[slot].cell;
    for (const Direction way : {kRight, kUp}) {
      const Cell one = grid.next(cell, way), other = grid.next(cell, opposite(way));
      const bool has_one = region.has(one), has_other = region.has(other);
      if (has_one || has_other)
        freedom += (has_one && has_other) || !is_wall(state, has_one ? other : one);
    }
  });
}

}  // namespace puzzlehand::baba
