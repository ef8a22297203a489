#include "baba/batch/stage.hpp"
#include "baba/binding/binding.hpp"
#include "common/binding/bind_batch.hpp"

namespace puzzlehand::baba {

void bind_batch(nanobind::module_& module) {
  bind_batch_of<Stage, Game>(module);
  module.def("possible_units", [](const Game& game) {
    const Level& level = *game.level();
    std::vector<std::string> names;
    for (const Kind kind : possible_kinds(level)) names.push_back(level.vocabulary.unit_name(kind));
    return names;
  });
}

}  // namespace puzzlehand::baba
