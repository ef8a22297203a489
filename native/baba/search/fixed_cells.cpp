// It assumes that all tiles stay where they are, and gives that up for each tile that a unit could
// then come to push, until no more are found.
#include "baba/search/fixed_cells.hpp"

#include <algorithm>

namespace puzzlehand::baba {
namespace {

// With no more than these, a unit stays in its cell and leaves the others there alone.
constexpr Effects kStatic = effects(kStop, kDefeat, kHot, kFloat, kWin);

class FixedCells {
 public:
  explicit FixedCells(const State& start)
      : level_(*start.level),
        grid_(level_.grid),
        board_(start.board),
        rules_(*start.rules),
        is_loose_(grid_.size()) {}

  std::vector<std::uint8_t> find() {
    do {
      find_unsettled_nouns();
      lay_out();
      spread();
    } while (loosen_tiles());
    return is_fixed_;
  }

 private:
  WordType type_at(Cell cell) const {
    for (const Slot slot : board_.at(cell)) {
      if (is_tile(board_[slot].kind)) return level_.vocabulary[name_of(board_[slot].kind)].type;
    }
    return WordType::kUnknown;
  }

  // A noun is settled while the words from each of its tiles on can be neither moved nor added to.
  void find_unsettled_nouns() {
    is_unsettled_.assign(level_.vocabulary.size(), false);
    loose_types_.clear();
    board_.each(Board::kWords, [&](Slot slot) {
      const WordType type = level_.vocabulary[name_of(board_[slot].kind)].type;
      const bool is_new = std::count(loose_types_.begin(), loose_types_.end(), type) == 0;
      if (is_loose_[board_[slot].cell] && is_new) loose_types_.push_back(type);
    });
    board_.each(Board::kWords, [&](Slot slot) {
      const Cell cell = board_[slot].cell;
      const auto may_change = [&](Direction way) {
        return may_change_from(cell, way) || may_become_an_object(cell, way);
      };
      if (is_loose_[cell] || may_change(kRight) || may_change(kDown)) {
        is_unsettled_[name_of(board_[slot].kind)] = true;
      }
    });
  }

  bool may_change_from(Cell cell, Direction way) const {
    for (;;) {
      const WordType last = type_at(cell);
      const auto can_go_on = [&](WordType type) { return can_follow(last, type); };
      cell = grid_.next(cell, way);
      if (!is_open_.empty() && is_open_[cell]) {
        return std::any_of(loose_types_.begin(), loose_types_.end(), can_go_on);
      }
      if (!board_.has_word(cell) || !can_go_on(type_at(cell))) return false;
    }
  }

  // X IS before WALL AND ROCK IS STOP takes WALL out of that rule, and gives it back when it
  // leaves.
  bool may_become_an_object(Cell cell, Direction way) const {
    if (is_open_.empty() || type_at(grid_.next(cell, way)) != WordType::kConjunction) return false;
    while (!is_open_[cell] && board_.has_word(cell)) cell = grid_.next(cell, opposite(way));
    return is_open_[cell];
  }

  bool is_static(Name noun) const {
    const auto is_change = [&](const Rule* rule) {
      return level_.vocabulary.is_noun(rule->object.name) && !(rule->object == rule->subject);
    };
    const Rules& about = rules_.about(noun);
    return !is_unsettled_[noun] && !rules_.may(noun, ~kStatic) &&
           std::none_of(about.begin(), about.end(), is_change);
  }

  // Fixes the cells that it can, and opens those where a unit might act or move.
  void lay_out() {
    is_fixed_.assign(grid_.size(), true);
    is_open_.assign(grid_.size(), false);
    for (const Cell cell : grid_.inside()) {
      int tiles = 0;
      bool stops = false, is_lively = is_loose_[cell];
      for (const Slot slot : board_.at(cell)) {
        const Name noun = board_[slot].noun();
        tiles += noun == kText;
        stops |= rules_.may(noun, effects(kStop));
        is_lively |= noun != kText && !is_static(noun);
      }
      is_open_[cell] = is_lively || tiles > 1;
      is_fixed_[cell] = !is_open_[cell] && (stops || tiles > 0);
    }
  }

  void spread() {
    std::vector<Cell> pending;
    std::copy_if(grid_.inside().begin(), grid_.inside().end(), std::back_inserter(pending),
                 [&](Cell cell) { return is_open_[cell]; });
    while (!pending.empty()) {
      const Cell from = pending.back();
      pending.pop_back();
      for (Direction way = 0; way < 4; ++way) {
        const Cell cell = grid_.next(from, way);
        if (!is_fixed_[cell] && !std::exchange(is_open_[cell], true)) pending.push_back(cell);
      }
    }
  }

  // Returns whether another round may find more.
  bool loosen_tiles() {
    bool found = was_open_ != is_open_;
    was_open_ = is_open_;
    board_.each(Board::kWords, [&](Slot slot) {
      const Cell cell = board_[slot].cell;
      bool is_loose = is_open_[cell];
      for (Direction way = 0; way < 4 && !is_loose; ++way) {
        Cell end = cell;
        while (is_fixed_[end] && board_.has_word(end)) end = grid_.next(end, way);
        is_loose = is_open_[grid_.next(cell, opposite(way))] && !is_fixed_[end];
      }
      if (is_loose) found |= !std::exchange(is_loose_[cell], true);
    });
    return found;
  }

  const Level& level_;
  const Grid& grid_;
  const Board& board_;
  const RuleSet& rules_;
  // For each cell: its tile may move; a unit that moves may be there; neither, and it is solid.
  std::vector<std::uint8_t> is_loose_, is_open_, was_open_, is_fixed_;
  std::vector<bool> is_unsettled_;  // For each name.
  std::vector<WordType> loose_types_;
};

}  // namespace

std::vector<std::uint8_t> fixed_cells(const State& start, const Words& words) {
  const Grid& grid = start.level->grid;
  if (words.are_among({kYou, kWin, kStop, kPush, kSink, kDefeat, kHot, kMelt, kOpen, kShut, kWeak,
                       kFloat, kMore, kBonus, kSafe, kIs, kHas, kMake, kAnd}) &&
      start.board.none(Board::kOutside)) {
    return FixedCells(start).find();
  }
  std::vector<std::uint8_t> is_fixed(grid.size(), true);
  for (const Cell cell : grid.inside()) is_fixed[cell] = false;
  return is_fixed;
}

}  // namespace puzzlehand::baba
