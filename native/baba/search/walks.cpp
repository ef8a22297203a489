#include "baba/search/walks.hpp"

#include <algorithm>

namespace puzzlehand::baba {
namespace {

constexpr std::size_t kMaxSettings = 500;

}  // namespace

Walks::Walks(const Level& level, std::optional<Cell> landmark)
    : level_(level), grid_(level.grid), landmark_(landmark), blocks_(grid_), marks_(grid_.size()) {}

bool Walks::survey(const State& state) {
  const Board& board = state.board;
  walker_ = walker_of(state);
  if (walker_ == kNoSlot) return false;
  prepare(*setting_, board[walker_].noun());
  lay_floor(board);
  if (!blocks_.has(floor_, board[walker_].cell)) return false;
  blocks_.flood(board[walker_].cell, floor_, region_);
  return true;
}

void Walks::chart(const Board& board, std::vector<Action>& exits) {
  uncharted_ = region_;
  charted_.clear();
  const auto reach = [&](Cell cell, Mark mark) {
    blocks_.assign(uncharted_, cell, false);
    marks_[cell] = mark;
    charted_.push_back(cell);
  };
  reach(board[walker_].cell, {});
  exits.clear();
  for (std::size_t index = 0; index < charted_.size(); ++index) {
    const Cell from = charted_[index];
    for (Direction way = 0; way < 4; ++way) {
      const Cell cell = grid_.next(from, way);
      if (blocks_.has(uncharted_, cell)) {
        reach(cell, {distance(from) + 1, way});
      } else if (!blocks_.has(region_, cell) && ground_at(board, cell) != Ground::kWall) {
        exits.emplace_back(from, static_cast<Input>(way));
      }
    }
  }
}

void Walks::append_path(Cell cell, std::vector<Input>& inputs) const {
  const std::size_t first = inputs.size();
  inputs.resize(first + distance(cell));
  for (std::size_t index = inputs.size(); index-- > first;) {
    inputs[index] = static_cast<Input>(marks_[cell].arrival);
    cell = grid_.next(cell, opposite(marks_[cell].arrival));
  }
}

Walks::Setting& Walks::setting_of(const State& state) {
  const RuleSet& rules = *state.rules;
  // The same written rules can expand differently once letters have spelled a new noun.
  const std::uint64_t identity = rules.identity() + rules.all().size();
  if (setting_ == nullptr || identity != identity_) {
    if (settings_.size() >= kMaxSettings) settings_.clear();
    setting_ = &settings_.try_emplace(identity, state).first->second;
    identity_ = identity;
  }
  return *setting_;
}

void Walks::prepare(Setting& setting, Name walker) {
  if (std::exchange(setting.walker, walker) == walker) return;
  setting.terrain.classify(walker, setting.grounds);
  setting.first_floor = blocks_.no_cells();
  for (const Cell cell : grid_.inside()) blocks_.assign(setting.first_floor, cell, true);
  const Board& first = level_.start().board;
  first.each(Board::kPresent, [&](Slot slot) {
    if (setting.grounds[first[slot].noun()] == Ground::kFloor) return;
    blocks_.assign(setting.first_floor, first[slot].cell, false);
  });
}

void Walks::lay_floor(const Board& board) {
  floor_ = setting_->first_floor;
  const auto look_again = [&](Cell cell) {
    blocks_.assign(floor_, cell, ground_at(board, cell) == Ground::kFloor);
  };
  look_again(board[walker_].cell);
  board.each(Board::kAltered, [&](Slot slot) {
    look_again(board[slot].cell);
    if (slot < board.first_slots()) look_again(level_.start().board[slot].cell);
  });
  if (landmark_) blocks_.assign(floor_, *landmark_, false);
  for (const Name noun : setting_->terrain.pulled()) {
    board.each(Board::row(noun), [&](Slot slot) {
      for (Direction way = 0; way < 4 && slot != walker_; ++way) {
        blocks_.assign(floor_, grid_.next(board[slot].cell, way), false);
      }
    });
  }
}

Ground Walks::ground_at(const Board& board, Cell cell) const {
  if (grid_.is_edge(cell)) {
    return setting_->terrain.is_fragile(setting_->walker) ? Ground::kEventful : Ground::kWall;
  }
  Ground ground = Ground::kFloor;
  for (const Slot slot : board.at(cell)) {
    if (slot != walker_) ground = std::max(ground, setting_->grounds[board[slot].noun()]);
  }
  return ground;
}

}  // namespace puzzlehand::baba
