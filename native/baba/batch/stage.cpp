#include "baba/batch/stage.hpp"

namespace puzzlehand::baba {
namespace {

constexpr std::pair<const char*, Effects> kProperties[] = {{"is_you", kPlayers},
                                                           {"is_win", effects(kWin)},
                                                           {"is_stop", effects(kStop)},
                                                           {"is_push", effects(kPush)}};

Problem passing(const Level& level) {
  Problem problem{level.start(), {}, {}};
  problem.goal.pass = true;
  return problem;
}

// That of the first unit that the keys steer, or else the middle of the board.
Cell focus_of(const State& state) {
  const Grid& grid = state.level->grid;
  Slot first = kNoSlot;
  each_player(state, [&](Slot slot) { first = std::min(first, slot); });
  return first == kNoSlot ? grid.cell(grid.width() / 2, grid.height() / 2)
                          : state.board[first].cell;
}

}  // namespace

std::vector<Kind> possible_kinds(const Level& level) {
  std::vector<Kind> kinds;
  for (Name name = 0; name < level.vocabulary.size(); ++name) {
    for (const Kind kind : {level.vocabulary[name].object, level.vocabulary[name].tile}) {
      if (kind != kNoKind) kinds.push_back(kind);
    }
  }
  return kinds;
}

Stage::Stage(const Game& game, const Canvas& canvas, const Legend& legend)
    : level_(game.level()),
      canvas_(canvas),
      inside_(canvas.ink(legend, "inside")),
      facings_{canvas.ink(legend, "facing_right"), canvas.ink(legend, "facing_up"),
               canvas.ink(legend, "facing_left"), canvas.ink(legend, "facing_down")},
      kinds_(object_kind(level_->vocabulary.size())),
      problem_(passing(*level_)),
      referee_(problem_),
      space_(problem_) {
  for (const Kind kind : possible_kinds(*level_)) {
    kinds_[kind] = canvas.ink(legend, level_->vocabulary.unit_name(kind));
  }
  for (std::size_t index = 0; index < properties_.size(); ++index) {
    const auto& [name, property] = kProperties[index];
    if (legend.count(name) == 0) continue;
    properties_[index] = canvas.ink(legend, name);
    shown_properties_ |= property;
  }
  const Grid& grid = level_->grid;
  for (Cell cell = 0; cell < grid.size(); ++cell) {
    points_.push_back({std::int16_t(grid.x(cell)), std::int16_t(grid.y(cell))});
  }
}

Standing Stage::step(State& state, int action, Engine& engine) {
  engine.step(state, static_cast<Input>(action));
  const Verdict verdict = referee_.judge(state);
  if (verdict == Verdict::kReached) return Standing::kPassed;
  return verdict == Verdict::kOpen && !space_.is_dead(state) ? Standing::kPlaying : Standing::kLost;
}

void Stage::draw(const State& state, std::uint8_t* planes) const {
  const Grid& grid = level_->grid;
  const Point focus = canvas_.is_centred() ? points_[focus_of(state)] : Point{0, 0};
  const Placing columns = canvas_.across({1, grid.width() - 1}, focus.x);
  const Placing rows = canvas_.down({1, grid.height() - 1}, focus.y);
  canvas_.fill(inside_, columns, rows, planes);

  // Copies, since a byte written to the planes might for all the compiler knows change a member.
  const Canvas canvas = canvas_;
  const auto properties = properties_;
  const Effects shown = shown_properties_;
  const Point* const points = points_.data();
  const Ink* const kinds = kinds_.data();
  Facts facts(state);
  for (Slot slot = 0, end = state.board.slots(); slot < end; ++slot) {
    const Unit unit = state.board[slot];
    if (unit.is(kRemoved)) continue;
    const int x = points[unit.cell].x + columns.shift, y = points[unit.cell].y + rows.shift;
    if (!canvas.contains(x, y)) continue;
    std::uint8_t* const cell = planes + canvas.cell(x, y);
    kinds[unit.kind].put(cell);
    facings_[unit.facing].put(cell);
    if (shown == 0) continue;
    const Effects held = facts.among({unit.cell, slot, unit.noun()}, shown);
    for (std::size_t index = 0; index < properties.size(); ++index) {
      cell[properties[index].plane_start] |= (held & kProperties[index].second) != 0;
    }
  }
}

}  // namespace puzzlehand::baba
