#include "baba/search/macro_runner.hpp"

#include <algorithm>

namespace puzzlehand::baba {
namespace {

// How often a carry starts over when the board does not go along with it.
constexpr int kAttempts = 3;
// A plan that fails would otherwise try the whole board, so these bound the pushes tried, by the
// distance, and the cells looked at on the way round a piece.
constexpr std::size_t kFewestTries = 100, kTriesPerCell = 12;
constexpr std::uint32_t kWayRound = 48;
constexpr std::uint32_t kNone = 0xFFFFFFFF;

}  // namespace

MacroRunner::MacroRunner(Space& space, Referee& referee, SearchBudget& budget, OnEvent on_event)
    : space_(space),
      referee_(referee),
      budget_(budget),
      on_event_(std::move(on_event)),
      grid_(space.problem().start.level->grid),
      walks_(space.new_walks()),
      arrivals_(grid_.size()) {}

void MacroRunner::begin(const State& state, std::uint32_t choice) {
  state_ = state;
  verdict_ = Verdict::kOpen;
  actions_.clear();
  moves_ = 0;
  choice_ = choice;
  walker_ = kNoSlot;
  look_around(false);
}

void MacroRunner::begin(const MacroRunner& other) {
  state_ = other.state_;
  verdict_ = other.verdict_;
  actions_.clear();
  moves_ = 0;
  choice_ = other.choice_;
  walker_ = other.walker_;
  is_calm_ = other.is_calm_;
  walks_.copy_plan(other.walks_);
}

void MacroRunner::look_around(bool is_known_at_rest) {
  const Slot lone = space_.calm_walker(state_, is_known_at_rest, walks_);
  is_calm_ = lone != kNoSlot;
  if (is_calm_) {
    walker_ = lone;
    return;
  }
  players_.clear();
  for (const Name noun : space_.terrains().of(state_)->players()) {
    state_.board.each(Board::row(noun), [&](Slot slot) { players_.push_back(slot); });
  }
  if (std::find(players_.begin(), players_.end(), walker_) == players_.end()) {
    walker_ = players_.empty() ? kNoSlot : players_[choice_ % players_.size()];
  }
  if (walker_ != kNoSlot) walks_.draw(state_, walker_);
}

// Leaves the plan of the floor out of date, unless it was a plain push.
bool MacroRunner::play(Action action) {
  const std::uint64_t rules = state_.rules->identity();
  const std::pair units(state_.board.population(), state_.next_id);
  const bool is_plain = space_.play(state_, action);
  actions_.push_back(action);
  ++moves_;
  verdict_ = !is_plain && budget_.is_overdue() ? Verdict::kOutOfPlay : referee_.judge(state_);
  if (verdict_ != Verdict::kOpen) return false;
  if (is_plain) {
    // The walker may have stepped next to something that it would pull.
    if (state_.rules->gives(effects(kPull))) {
      look_around(true);
      return true;
    }
    Cell cell = grid_.next(action.from, action.way());
    for (bool had_piece = true; had_piece; cell = grid_.next(cell, action.way())) {
      had_piece = (walks_[cell] & kPushable) != 0;
      walks_.redraw(state_.board, cell);
    }
    is_calm_ = walks_[position()] == kFloor;
    return true;
  }
  const bool is_event = rules != state_.rules->identity() ||
                        units != std::pair(state_.board.population(), state_.next_id);
  if (is_event || !is_under_way_) look_around(false);
  events_ += rules != state_.rules->identity();
  if (is_event && on_event_) on_event_();
  return true;
}

bool MacroRunner::press(Input input) {
  if (verdict_ != Verdict::kOpen) return false;
  return play({Action::kInPlace, input});
}

bool MacroRunner::step_from(Cell from, Direction way) {
  if (verdict_ != Verdict::kOpen || walker_ == kNoSlot || !walks_.connects(position(), from)) {
    return false;
  }
  if (is_calm_) {
    moves_ += walks_.distance_to(from);
    return play({from, way});
  }
  walks_.path_to(from, ways_);
  const std::uint32_t events = events_;
  for (const Direction step : ways_) {
    const Cell expected = grid_.next(position(), step);
    is_under_way_ = true;
    const bool goes_on = play({Action::kInPlace, step});
    is_under_way_ = false;
    if (!goes_on || walker_ == kNoSlot) return false;
    if (position() != expected || events_ != events) {
      look_around(false);
      return false;
    }
  }
  return play({Action::kInPlace, way});
}

bool MacroRunner::carry(Slot piece, Cell target, unsigned last_ways) {
  const auto is_there = [&] {
    return piece < state_.board.slots() && !state_.board[piece].is(kRemoved);
  };
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    if (verdict_ != Verdict::kOpen || walker_ == kNoSlot || !is_there()) return false;
    Cell cell = state_.board[piece].cell;
    if (cell == target && (attempt > 0 || last_ways == kAnyWay)) return true;
    if (!(walks_[cell] & kPushable) || !plan_pushes(piece, target, last_ways)) return false;
    const std::uint32_t events = events_;
    for (const Direction way : pushes_) {
      if (!step_from(grid_.next(cell, opposite(way)), way) || !is_there()) break;
      if (state_.board[piece].cell == cell && is_calm_) return false;
      cell = grid_.next(cell, way);
      if (state_.board[piece].cell != cell) break;
      if (cell == target && &way == &pushes_.back()) return true;
      if (events_ != events) break;
    }
  }
  return false;
}

bool MacroRunner::is_clear_for(Slot piece, Cell cell) const {
  const Ground ground = walks_[cell];
  if (ground == kFloor) return true;
  if (ground & (kFirm | kPushable)) return false;
  const Name noun = state_.board[piece].noun();
  for (const Slot slot : state_.board.at(cell)) {
    const Name other = state_.board[slot].noun();
    if (slot != walker_ && slot != piece && walks_.terrain().disturbs(noun, other)) return false;
  }
  return true;
}

// A* over the piece's cell and the side that the walker is on, with all else left where it is.
bool MacroRunner::plan_pushes(Slot piece, Cell target, unsigned last_ways) {
  const Cell home = state_.board[piece].cell;
  const Ground home_ground = walks_[home];
  walks_[home] = walks_.terrain().ground_at(state_.board, walker_, home, piece);
  tried_.clear();
  nearer_.clear();
  farther_.clear();
  const auto can_stand_behind = [&](Cell cell, Direction way) {
    const Cell stand = grid_.next(cell, opposite(way));
    return walks_[stand] == kFloor || stand == position();
  };
  const auto offer_pushes = [&](Cell cell, Direction straight_on, std::uint32_t previous) {
    for (int turns = 1; turns <= 4; ++turns) {
      const Direction way = rotated(straight_on, turns);
      const Cell next = grid_.next(cell, way);
      if ((arrivals_[next] >> way & 1) || !can_stand_behind(cell, way)) continue;
      if (next == target ? walks_[next] & kFirm && last_ways == kAnyWay
                         : !is_clear_for(piece, next)) {
        continue;
      }
      const bool is_nearer =
          walks_.steps_between(next, target) < walks_.steps_between(cell, target);
      (is_nearer ? nearer_ : farther_).push_back(static_cast<std::uint32_t>(tried_.size()));
      tried_.push_back({next, way, previous});
    }
  };
  const auto can_push = [&](const Pushed& pushed) {
    const Cell cell = grid_.next(pushed.cell, opposite(pushed.way));
    const Cell walker_at = pushed.previous == kNone
                               ? position()
                               : grid_.next(cell, opposite(tried_[pushed.previous].way));
    const Ground ground = std::exchange(walks_[cell], kBarred);
    const Cell stand = grid_.next(cell, opposite(pushed.way));
    const bool can =
        stand == walker_at ||
        walks_.connects(walker_at, stand, pushed.previous == kNone ? Walks::kAnyLength : kWayRound);
    walks_[cell] = ground;
    return can;
  };

  bool has_approach = false;
  for (Direction way = 0; way < 4; ++way) {
    const Cell before = grid_.next(target, opposite(way));
    has_approach |=
        (last_ways >> way & 1) && is_clear_for(piece, before) && can_stand_behind(before, way);
  }
  if (has_approach) offer_pushes(home, kRight, kNone);
  const std::size_t most_tries = kFewestTries + kTriesPerCell * walks_.steps_between(home, target);
  std::uint32_t found = kNone;
  while (found == kNone && !(nearer_.empty() && farther_.empty()) && tried_.size() < most_tries) {
    if (nearer_.empty()) nearer_.swap(farther_);
    const std::uint32_t index = nearer_.back();
    nearer_.pop_back();
    const Pushed pushed = tried_[index];
    if ((arrivals_[pushed.cell] >> pushed.way & 1) || !can_push(pushed)) continue;
    arrivals_[pushed.cell] |= static_cast<std::uint8_t>(1U << pushed.way);
    if (pushed.cell == target && (last_ways >> pushed.way & 1)) {
      found = index;
    } else if (pushed.cell != target || is_clear_for(piece, target)) {
      offer_pushes(pushed.cell, pushed.way, index);
    }
  }
  walks_[home] = home_ground;
  for (const Pushed& pushed : tried_) arrivals_[pushed.cell] = 0;
  pushes_.clear();
  for (std::uint32_t at = found; at != kNone; at = tried_[at].previous) {
    pushes_.push_back(tried_[at].way);
  }
  std::reverse(pushes_.begin(), pushes_.end());
  return found != kNone;
}

}  // namespace puzzlehand::baba
