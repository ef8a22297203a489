#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "baba/binding/binding.hpp"

namespace puzzlehand::baba {
namespace {

namespace nb = nanobind;
using Strings = std::vector<std::string>;
using UnitRow = std::tuple<std::string, int, int, int, int, int>;
using WordRow = std::tuple<std::string, int, std::vector<int>, Strings>;

std::shared_ptr<Level> make_level(int width, int height, const std::vector<UnitRow>& units,
                                  const Strings& objects, const std::vector<WordRow>& words,
                                  const std::vector<Strings>& given, int stack_limit, bool campaign,
                                  int icon_facing, const std::vector<Strings>& around) {
  LevelSpec spec{width, height, {}, objects, {}, given, stack_limit, campaign, icon_facing, around};
  for (const auto& [name, x, y, facing, link, status] : units) {
    spec.units.push_back({name, x, y, facing, link, status});
  }
  for (const auto& [spelling, type, argument_types, extras] : words) {
    spec.words.push_back({spelling, type, argument_types, extras});
  }
  return std::make_shared<Level>(spec);
}

Strings unit_names(const Level& level) {
  Strings names;
  for (Kind kind = 0; kind < object_kind(level.vocabulary.size()); ++kind) {
    names.push_back(level.vocabulary.unit_name(kind));
  }
  return names;
}

Strings inert_words(const Level& level) {
  Strings words;
  for (Name name = level.vocabulary.noun_end(); name < level.vocabulary.size(); ++name) {
    if (level.vocabulary[name].type != WordType::kLetter) {
      words.push_back(level.vocabulary[name].spelling);
    }
  }
  return words;
}

}  // namespace

void bind_level(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<Level>(module, "Level")
      .def("unit_names", &unit_names)
      .def("inert_words", &inert_words);
  module.def("make_level", &make_level, "width"_a, "height"_a, "units"_a, "objects"_a, "words"_a,
             "given"_a, "stack_limit"_a, "campaign"_a, "icon_facing"_a, "around"_a);
}

}  // namespace puzzlehand::baba
