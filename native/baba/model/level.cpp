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
  for (const auto& [x, y] : spec.paths) paths_.push_back(checked_cell(x, y));
  std::sort(paths_.begin(), paths_.end());
  is_map_ = !paths_.empty() || std::any_of(units.begin(), units.end(),
                                           [](const Unit& unit) { return unit.is(kLinked); });

  loaded_.level = this;
  loaded_.board = Board(grid, vocabulary, units);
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

bool Level::is_path(Cell cell) const {
  return std::binary_search(paths_.begin(), paths_.end(), cell);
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
    if (placement.facing < kRight || placement.facing > kDown) {
      throw std::invalid_argument("a facing must be 0 to 3");
    }
    Unit& unit = units.emplace_back();
    unit.id = static_cast<std::uint32_t>(units.size());
    unit.cell = checked_cell(placement.x, placement.y);
    unit.kind = unit.origin = vocabulary.kind(placement.name);
    unit.facing = static_cast<Direction>(placement.facing);
    if (is_tile(unit.kind)) unit.flags |= kReadable;
    if (placement.linked) unit.flags |= kLinked;
  }
  return units;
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
  if (!vocabulary.is_ordinary_noun(name)) return;
  const auto place = std::lower_bound(ordinary_nouns_.begin(), ordinary_nouns_.end(), name);
  if (place == ordinary_nouns_.end() || *place != name) ordinary_nouns_.insert(place, name);
}

}  // namespace puzzlehand::baba
