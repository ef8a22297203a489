#include "baba/model/level.hpp"

#include <algorithm>
#include <atomic>
#include <stdexcept>

#include "baba/engine.hpp"

namespace puzzlehand::baba {
namespace {

Grid checked_grid(int width, int height) {
  if (std::min(width, height) < 3 || std::max(width, height) > Level::kMaxSide) {
    throw std::invalid_argument("its sides must be 1 to 256 cells inside the border");
  }
  return {width, height};
}

Direction checked_facing(int facing) {
  if (facing < kRight || facing > kDown) throw std::invalid_argument("a facing must be 0 to 3");
  return static_cast<Direction>(facing);
}

std::uint64_t next_serial() {
  static std::atomic<std::uint64_t> levels{0};
  return ++levels;
}

}  // namespace

Level::Level(const LevelSpec& spec)
    : grid(checked_grid(spec.width, spec.height)),
      vocabulary(spec.objects, spec.words),
      stack_limit(spec.stack_limit),
      campaign(spec.campaign),
      serial(next_serial()),
      base_text_{kText, kIs,     kPush,   kNoName, kLevel,  kIs,
                 kStop, kNoName, kCursor, kIs,     kSelect, kNoName} {
  if (stack_limit < 1) throw std::invalid_argument("its stack limit must be at least 1");
  const std::vector<Unit> units = place(spec.units);
  for (const Unit& unit : units) note_noun(name_of(unit.kind));
  read_given(spec.given);
  read_surroundings(spec);

  loaded_.level = this;
  loaded_.board = Board(grid, vocabulary, units, read_tags(spec.units));
  if (units.size() < Turn::kUnitLimit) loaded_.board.sort_stacks(stack_limit);
  loaded_.next_id = static_cast<std::uint32_t>(units.size() + 1);
  start_ = loaded_;
  try {
    Engine().begin(start_);
  } catch (const LimitReached&) {
    throw std::invalid_argument("its given rules are too complex");
  }
  start_.board.mark_start();
  start_.board.each(Board::kPresent,
                    [&](Slot slot) { start_hash_ += hash_of(start_.board[slot]); });
}

State Level::start(std::uint64_t seed) const {
  const bool depends_on_seed = start_.dice.draws > 0;
  State state = depends_on_seed ? loaded_ : start_;
  state.dice.seed = seed;
  if (!depends_on_seed) return state;
  Engine().begin(state);
  state.board.mark_all_altered();
  return state;
}

std::uint64_t Level::hash_of(const Unit& unit) const {
  if (unit.is(kRemoved)) return 0;
  return unit_hash(vocabulary.hashed_name(unit.kind), static_cast<std::uint64_t>(grid.x(unit.cell)),
                   static_cast<std::uint64_t>(grid.y(unit.cell)), unit.facing);
}

Cell Level::checked_cell(int x, int y) const {
  if (!grid.contains(x, y)) {
    throw std::invalid_argument(std::to_string(x) + "," + std::to_string(y) + " is off the board");
  }
  return grid.cell(x, y);
}

std::vector<Unit> Level::place(const std::vector<Placement>& placements) const {
  if (placements.size() > kMaxUnits) throw std::invalid_argument("it has over 20,000 units");
  std::vector<Unit> units;
  for (const Placement& placement : placements) {
    Unit& unit = units.emplace_back();
    unit.id = static_cast<std::uint32_t>(units.size());
    unit.cell = checked_cell(placement.x, placement.y);
    unit.kind = unit.origin = vocabulary.kind(placement.name);
    unit.facing = checked_facing(placement.facing);
    if (is_tile(unit.kind)) unit.flags |= kReadable;
  }
  return units;
}

std::vector<MapTag> Level::read_tags(const std::vector<Placement>& placements) {
  std::vector<MapTag> tags;
  bool is_needed = false;
  for (const Placement& each : placements) {
    if (each.link < 0 || each.link > int{kMaxUnits} || each.status < 0 || each.status > 3) {
      throw std::invalid_argument("a link or a status is out of range");
    }
    tags.push_back({static_cast<std::uint16_t>(each.link), static_cast<Status>(each.status)});
    has_links_ |= each.link != 0;
    is_needed |= tags.back().packed() != 0;
  }
  return is_needed ? tags : std::vector<MapTag>{};
}

void Level::read_surroundings(const LevelSpec& spec) {
  surroundings_.facing = checked_facing(spec.icon_facing);
  if (spec.around.size() > surroundings_.nouns.size()) {
    throw std::invalid_argument("its surroundings have over nine cells");
  }
  for (std::size_t cell = 0; cell < spec.around.size(); ++cell) {
    for (const std::string& spelling : spec.around[cell]) {
      const Name noun = vocabulary.find_noun(spelling);
      surroundings_.nouns[cell].push_back(noun == kNoName ? Surroundings::kStranger : noun);
    }
  }
}

void Level::read_given(const std::vector<std::vector<std::string>>& sentences) {
  for (const auto& sentence : sentences) {
    std::vector<Name> words;
    for (const std::string& spelling : sentence) words.push_back(vocabulary.word(spelling));
    if (words.empty() || words.size() > kMaxSide ||
        measure_sentence(vocabulary, words.data(), words.size()).length != words.size()) {
      throw std::invalid_argument("a given rule is not one sentence");
    }
    for (const Name word : words) note_noun(word);
    base_text_.insert(base_text_.end(), words.begin(), words.end());
    base_text_.push_back(kNoName);
  }
}

void Level::note_noun(Name name) {
  knows_level_noun_ |= name == kLevel;
  if (!vocabulary.is_ordinary_noun(name)) return;
  const auto place = std::lower_bound(ordinary_nouns_.begin(), ordinary_nouns_.end(), name);
  if (place == ordinary_nouns_.end() || *place != name) ordinary_nouns_.insert(place, name);
}

}  // namespace puzzlehand::baba
