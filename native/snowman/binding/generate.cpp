#include "snowman/binding/generate.hpp"

#include "common/binding/run_climb.hpp"
#include "snowman/generate/designer.hpp"

namespace puzzlehand::snowman {
namespace {

using namespace sketching;

char letter_at(const Sketch& sketch, Cells cell) {
  const Cell holds = sketch.start.at(cell);
  if (!(cell & sketch.floor)) return '#';
  if (cell == sketch.start.player) return holds == kSnow ? 'p' : 'q';
  return holds == kSnow ? '.' : holds == kGrass ? '\'' : static_cast<char>('0' + holds);
}

// The rows lack the wall ring.
DeepLevel find_deep_level(std::uint64_t seed, int depth, std::uint64_t most_work) {
  return run_climb(Designer(depth), depth, seed, most_work, letter_at);
}

}  // namespace

void bind_generate(nanobind::module_& module) { module.def("find_deep_level", &find_deep_level); }

}  // namespace puzzlehand::snowman
