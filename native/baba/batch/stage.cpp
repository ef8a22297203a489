#include "baba/batch/stage.hpp"

namespace puzzlehand::baba {
namespace {

Problem passing(const Level& level) {
  Problem problem{level.start(), {}, {}};
  problem.goal.pass = true;
  return problem;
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

Stage::Stage(const Game& game, const Canvas& canvas)
    : level_(game.level()),
      problem_(passing(*level_)),
      referee_(problem_),
      space_(problem_),
      cell_offsets_(level_->grid.size()),
      kind_planes_(object_kind(level_->vocabulary.size())),
      facing_planes_{canvas.plane("facing_right"), canvas.plane("facing_up"),
                     canvas.plane("facing_left"), canvas.plane("facing_down")},
      inside_plane_(canvas.plane("inside")) {
  const Grid& grid = level_->grid;
  canvas.require_room(grid.width(), grid.height());
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) cell_offsets_[grid.cell(x, y)] = canvas.cell(x, y);
  }
  inside_.resize(canvas.area());
  for (const Cell cell : grid.inside()) inside_[cell_offsets_[cell]] = 1;
  for (const Kind kind : possible_kinds(*level_)) {
    kind_planes_[kind] = canvas.plane(level_->vocabulary.unit_name(kind));
  }
}

Standing Stage::step(State& state, int action) {
  space_.engine().step(state, static_cast<Input>(action));
  const Verdict verdict = referee_.judge(state);
  if (verdict == Verdict::kReached) return Standing::kPassed;
  return verdict == Verdict::kOpen && !space_.is_dead(state) ? Standing::kPlaying : Standing::kLost;
}

void Stage::draw(const State& state, std::uint8_t* planes) const {
  std::copy(inside_.begin(), inside_.end(), planes + inside_plane_);
  state.board.each(Board::kPresent, [&](Slot slot) {
    const Unit unit = state.board[slot];
    std::uint8_t* const cell = planes + cell_offsets_[unit.cell];
    cell[kind_planes_[unit.kind]] = 1;
    cell[facing_planes_[unit.facing]] = 1;
  });
}

}  // namespace puzzlehand::baba
