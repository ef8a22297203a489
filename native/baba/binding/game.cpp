#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "baba/binding/binding.hpp"

namespace puzzlehand::baba {
namespace {

namespace nb = nanobind;

// Every call in this file holds the GIL, so one engine serves all games.
Engine& engine() {
  static Engine shared;
  return shared;
}

std::string spelling(const State& state, Term term) {
  return (term.negated ? "not " : "") + state.level->vocabulary[term.name].spelling;
}

std::vector<std::uint32_t> ids(const State& state, const std::vector<Slot>& slots) {
  std::vector<std::uint32_t> found;
  for (const Slot slot : slots) found.push_back(state.board[slot].id);
  return found;
}

nb::list units(const Game& game, nb::handle make_unit, const nb::tuple& names, bool cursors_only) {
  const Board& board = game.state().board;
  const Grid& grid = game.level()->grid;
  if (names.size() != object_kind(game.level()->vocabulary.size())) {
    throw nb::value_error("these are not the level's unit names");
  }
  nb::list found;
  // Making a unit can run any Python code, even another step, so go by a copy.
  std::vector<Unit> present;
  Facts facts(game.state());
  board.each(Board::kPresent, [&](Slot slot) {
    if (!cursors_only || facts.has(slot, kSelect)) present.push_back(board[slot]);
  });
  for (const Unit& unit : present) {
    found.append(make_unit(unit.id, names[unit.kind], grid.x(unit.cell), grid.y(unit.cell),
                           unit.facing, unit.is(kFloating), !unit.is(kHidden)));
  }
  return found;
}

nb::list tags(const Game& game) {
  const Board& board = game.state().board;
  std::vector<std::pair<std::uint32_t, MapTag>> tagged;
  board.each(Board::kPresent, [&](Slot slot) {
    if (board.tag(slot).packed() != 0) tagged.emplace_back(board[slot].id, board.tag(slot));
  });
  nb::list found;
  for (const auto& [id, tag] : tagged)
    found.append(nb::make_tuple(id, tag.link, static_cast<int>(tag.status)));
  return found;
}

nb::list rules(const State state) {
  const auto spellers = engine().spellers(state);
  nb::list found;
  for (std::size_t index = 0; index < spellers.size(); ++index) {
    const auto& [rule, sentence, in_force] = state.rules->written()[index];
    nb::list conditions;
    for (const WrittenCondition& condition : rule.conditions) {
      nb::list arguments;
      for (const Term argument : condition.arguments) arguments.append(spelling(state, argument));
      conditions.append(nb::make_tuple(spelling(state, condition.test), arguments));
    }
    found.append(nb::make_tuple(spelling(state, rule.subject), spelling(state, {rule.verb}),
                                spelling(state, rule.object), conditions,
                                ids(state, spellers[index]),
                                sentence < state.level->base_text().size(), !in_force));
  }
  return found;
}

// Within a level, equal sentences give equal rules.
nb::bytes sentences(const Game& game) {
  const Text& text = game.state().rules->text();
  return nb::bytes(text.data(), text.size() * sizeof(Name));
}

nb::list properties(const State state) {
  const Vocabulary& vocabulary = state.level->vocabulary;
  Facts facts(state);
  nb::list found;
  std::vector<Name> held;
  state.board.each(Board::kPresent, [&](Slot slot) {
    const Actor who = facts.unit(slot);
    held.clear();
    for (const Rule* rule : state.rules->about(who.noun)) {
      const bool is_property = vocabulary[rule->object.name].type == WordType::kProperty;
      if (facts.spend(1) && rule->verb == kIs && is_property && facts.holds(*rule, who)) {
        held.push_back(rule->object.name);
      }
    }
    nb::list words;
    for (const Name name : held) words.append(vocabulary[name].spelling);
    found.append(nb::make_tuple(state.board[slot].id, words));
  });
  return found;
}

nb::list blockages(const State state, Input input) {
  const Grid& grid = state.level->grid;
  nb::list found;
  for (const Blockage& each : engine().explain(state, input)) {
    found.append(nb::make_tuple(state.board[each.mover].id, ids(state, each.pushed),
                                nb::make_tuple(grid.x(each.cell), grid.y(each.cell)),
                                each.obstacle == kNoSlot ? 0 : state.board[each.obstacle].id,
                                each.reason == kNoName ? "edge" : spelling(state, {each.reason})));
  }
  return found;
}

int step(Game& game, int code) {
  game.step(engine(), checked_input(code));
  return static_cast<int>(game.state().outcome);
}

std::vector<std::uint32_t> history(const Game& game) {
  std::vector<std::uint32_t> numbers;
  for (const Event event : game.history()) numbers.push_back(event.number());
  return numbers;
}

void replay(Game& game, const std::vector<std::uint32_t>& numbers) {
  for (const std::uint32_t number : numbers) game.play(engine(), Event(number));
}

}  // namespace

Input checked_input(int code) {
  if (code < 0 || code >= kInputCount) throw nb::value_error("an input is a number from 0 to 8");
  return static_cast<Input>(code);
}

void bind_game(nb::module_& module) {
  nb::class_<Game>(module, "Game")
      .def(nb::init<std::shared_ptr<Level>, std::uint64_t>())
      .def("step", &step)
      .def("undo", [](Game& game) { return game.undo(engine()); })
      .def("restart", &Game::restart)
      .def("clone", [](const Game& game) { return game; })
      .def("history", &history)
      .def("replay", &replay)
      .def("units", [](const Game& game, nb::handle make_unit,
                       const nb::tuple& names) { return units(game, make_unit, names, false); })
      .def("cursors", [](const Game& game, nb::handle make_unit,
                         const nb::tuple& names) { return units(game, make_unit, names, true); })
      .def("tags", &tags)
      .def("level_products", [](const Game& game) { return level_products(game.state()); })
      .def("rules", [](const Game& game) { return rules(game.state()); })
      .def("sentences", &sentences)
      .def("properties", [](const Game& game) { return properties(game.state()); })
      .def("blockages",
           [](const Game& game, int code) { return blockages(game.state(), checked_input(code)); })
      .def("board_hash", [](const Game& game) { return board_hash(game.state()); })
      .def("state_hash", [](const Game& game) { return state_hash(game.state()); })
      .def_prop_ro("undo_depth", &Game::undo_depth)
      .def_prop_ro("outcome",
                   [](const Game& game) { return static_cast<int>(game.state().outcome); })
      .def_prop_ro("destruction",
                   [](const Game& game) { return static_cast<int>(game.state().destruction); })
      .def_prop_ro("bonus", [](const Game& game) { return game.state().bonus; })
      .def_prop_ro("draws", [](const Game& game) { return game.state().dice.draws; });
}

}  // namespace puzzlehand::baba
