#include "baba/search/lower_bound.hpp"

#include <algorithm>

#include "baba/search/fixed_cells.hpp"

namespace puzzlehand::baba {
namespace {

// Beyond these, the bound would cost more than it saves.
constexpr std::size_t kMostCells = 2500, kMostRows = 1000;

// Whether the two can come just before WIN.
bool can_open(WordType opener, WordType joiner) {
  if (joiner == WordType::kNegation) return opener == WordType::kNegation;
  // None of the listed conditions ends in a property.
  if (joiner == WordType::kVerb && opener == WordType::kProperty) return false;
  return can_follow(opener, joiner);
}

}  // namespace

LowerBound::LowerBound(const Problem& problem, const Words& words)
    : grid_(problem.start.level->grid),
      applies_(problem.goal.pass && grid_.size() <= kMostCells && words.has_plain_grammar() &&
               words.are_among({kYou,  kWin,  kStop,  kPush, kSink, kDefeat, kHot,   kMelt, kOpen,
                                kShut, kWeak, kFloat, kMore, kSafe, kBonus,  kSleep, kIs,   kHas,
                                kMake, kAnd,  kNot,   kOn,   kNear, kFacing, kLonely}) &&
               problem.start.board.none(Board::kOutside)) {
  const Level& level = *problem.start.level;
  // A given WIN may be cancelled now, and come back with no push of its own.
  const std::vector<Name>& given = level.base_text();
  applies_ &= std::find(given.begin(), given.end(), kWin) == given.end();
  if (!applies_) return;
  const Board& board = problem.start.board;
  board.each(Board::kWords, [&](Slot slot) {
    const Name word = name_of(board[slot].kind);
    const Tile tile{slot, level.vocabulary[word].type, nullptr};
    const bool joins = word == kIs || word == kAnd || word == kNot;
    if (word == kWin) wins_.push_back(tile);
    if (joins) joiners_.push_back(tile);
    const auto leads_to = [&](Name joiner) {
      return words.has(joiner) && can_open(tile.type, level.vocabulary[joiner].type);
    };
    if (leads_to(kIs) || leads_to(kAnd) || leads_to(kNot)) openers_.push_back(tile);
    applies_ &= slot < board.first_slots();
  });
  applies_ &= openers_.size() * joiners_.size() * wins_.size() <= kMostRows;
  if (!applies_) return;
  is_fixed_ = fixed_cells(problem.start, words);
  reaches_.resize(grid_.size());
}

const LowerBound::Reach& LowerBound::reach_from(Cell start) {
  Reach& reach = reaches_[start];
  if (!reach.pushes.empty()) return reach;
  ++measured_;
  reach.cell = start;
  reach.at = reach.low = reach.high = {grid_.x(start), grid_.y(start)};
  reach.pushes.assign(grid_.size(), kNever);
  reach.pushes[start] = 0;
  std::vector<Cell> reached{start};
  for (std::size_t index = 0; index < reached.size() && !is_fixed_[start]; ++index) {
    const Cell from = reached[index];
    reach.low = {std::min(reach.low[0], grid_.x(from)), std::min(reach.low[1], grid_.y(from))};
    reach.high = {std::max(reach.high[0], grid_.x(from)), std::max(reach.high[1], grid_.y(from))};
    for (Direction way = 0; way < 4; ++way) {
      const Cell cell = grid_.next(from, way);
      if (is_fixed_[cell] || is_fixed_[grid_.next(from, opposite(way))]) continue;
      if (reach.pushes[cell] != kNever) continue;
      reach.pushes[cell] = static_cast<std::uint8_t>(std::min(reach.pushes[from] + 1U, kMost));
      reached.push_back(cell);
    }
  }
  return reach;
}

std::uint32_t LowerBound::turns_to_write(const Board& board) {
  for (std::vector<Tile>* tiles : {&openers_, &joiners_, &wins_}) {
    for (Tile& tile : *tiles) {
      const Unit& unit = board[tile.slot];
      tile.reach = unit.is(kRemoved) ? nullptr : &reach_from(unit.cell);
    }
  }
  std::uint32_t best = kNever;
  for (const Tile& win : wins_) {
    for (const Tile& joiner : joiners_) {
      if (win.reach == nullptr || joiner.reach == nullptr) continue;
      for (int axis = 0; axis < 2; ++axis) {
        const auto &last = win.reach->at, &middle = joiner.reach->at;
        const auto apart = static_cast<std::uint32_t>(std::abs(last[axis] - 1 - middle[axis]) +
                                                      std::abs(last[1 - axis] - middle[1 - axis]));
        for (auto opener = openers_.begin(); opener != openers_.end(); ++opener) {
          if (std::min(apart, kMost) >= best) break;
          if (opener->reach == nullptr || opener->slot == joiner.slot || opener->slot == win.slot ||
              !can_open(opener->type, joiner.type)) {
            continue;
          }
          best = std::min(best, turns_to_line_up({opener->reach, joiner.reach, win.reach}, axis));
        }
      }
    }
  }
  return std::max(best, 1U);
}

std::uint32_t LowerBound::turns_to_line_up(const std::array<const Reach*, 3>& row, int axis) const {
  int turns = 0;
  for (int across = 0; across < 2; ++across) {
    // Where each tile would have the row begin.
    int least = 1 << 16, most = -least, low = most, high = least;
    for (int index = 0; index < 3; ++index) {
      const int offset = across == axis ? index : 0;
      least = std::min(least, row[index]->at[across] - offset);
      most = std::max(most, row[index]->at[across] - offset);
      low = std::max(low, row[index]->low[across] - offset);
      high = std::min(high, row[index]->high[across] - offset);
    }
    if (low > high) return kNever;
    turns += most - least;
  }
  turns = std::min<int>(turns, kMost);
  const Cell stride = grid_.next(0, axis == 0 ? kRight : kDown);
  for (Cell stuck = 0; stuck < 3; ++stuck) {
    if (!row[stuck]->is_stuck()) continue;
    for (Cell index = 0; index < 3; ++index) {
      turns = std::max<int>(turns, row[index]->pushes[row[stuck]->cell + (index - stuck) * stride]);
    }
    break;
  }
  return static_cast<std::uint32_t>(turns);
}

}  // namespace puzzlehand::baba
