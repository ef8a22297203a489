#include "baba/binding/binding.hpp"
#include "baba/generate/designer.hpp"
#include "common/binding/run_climb.hpp"

namespace puzzlehand::baba {
namespace {

using namespace generate;
using sketching::kNouns;

constexpr const char* kObjectNames[kNouns] = {"wall", "baba", "keke", "flag"};
constexpr const char* kWordNames[sketching::kWords] = {
    "WALL", "BABA", "KEKE", "FLAG", "IS", "YOU", "WIN", "STOP", "PUSH", "DEFEAT", "SINK"};

std::string spelling_at(const sketching::Sketch& sketch, Cells cell) {
  const sketching::Pieces& pieces = sketch.start;
  std::string stack;
  for (int noun = 0; noun < kNouns; ++noun) {
    if (pieces.objects[noun] & cell) stack.append("+").append(kObjectNames[noun]);
  }
  if (pieces.words() & cell) stack.append("+").append(kWordNames[pieces.word_at(cell)]);
  return stack.empty() ? ". " : stack.substr(1) + " ";
}

DeepLevel find_deep_level(std::uint64_t seed, int depth, std::uint64_t most_work, bool break_rule,
                          bool change_you, bool reuse_word) {
  const sketching::Designer designer(depth, {break_rule, change_you, reuse_word});
  return run_climb(designer, depth, seed, most_work, spelling_at);
}

}  // namespace

void bind_generate(nanobind::module_& module) { module.def("find_deep_level", &find_deep_level); }

}  // namespace puzzlehand::baba
