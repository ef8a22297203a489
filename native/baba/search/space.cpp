#include "baba/search/space.hpp"

#include <string_view>

namespace puzzlehand::baba {
namespace {

constexpr std::string_view kLetters = "RULDWruld";  // In the order of the inputs.

}  // namespace

char letter_of(Input input) { return kLetters[static_cast<std::size_t>(input)]; }
Input input_of(char letter) { return static_cast<Input>(kLetters.find(letter)); }

Space::Space(const Problem& problem)
    : problem_(problem),
      grid_(problem.start.level->grid),
      words_(problem.start),
      facings_(words_),
      terrains_(*problem.start.level),
      walks_(new_walks()),
      push_(grid_, words_) {}

Slot Space::calm_walker(const State& state, bool is_known_at_rest, Walks& walks) {
  const Slot walker = terrains_.of(state)->lone_walker(state.board);
  if (walker == kNoSlot) return kNoSlot;
  walks.draw(state, walker);
  const bool is_calm =
      walks[state.board[walker].cell] == kFloor && (is_known_at_rest || is_at_rest(state));
  return is_calm ? walker : kNoSlot;
}

bool Space::play(State& state, Action action) {
  Slot walker = kNoSlot;
  if (action.from != Action::kInPlace) {
    const Terrain& terrain = *terrains_.of(state);
    walker = terrain.lone_walker(state.board);
    if (push_.foresee(state.board, terrain, walker, action) == Push::Kind::kPlain &&
        push_.make(state.board)) {
      state.board.face(walker, usual_facing(*state.level, walker));
      return true;
    }
  }
  play_by_engine(state, walker, action);
  return false;
}

void Space::play_by_engine(State& state, Slot walker, Action action) {
  if (action.from != Action::kInPlace) put(state.board, walker, action.from);
  engine_.step(state, action.input());
  forget_facings(state.board);
}

Slot Space::survey(const Child& child, Region& region) {
  const State& state = child.state;
  const Slot walker = terrains_.of(state)->lone_walker(state.board);
  const bool is_calm =
      walker != kNoSlot && region.survey(state, walker) && (child.is_plain || is_at_rest(state));
  return is_calm ? walker : kNoSlot;
}

Slot Space::park(const Child& child, Region& region) {
  const Slot walker = survey(child, region);
  if (walker == kNoSlot) return kNoSlot;
  put(child.state.board, walker, region.first());
  child.state.board.face(walker, usual_facing(*child.state.level, walker));
  return walker;
}

std::string Space::route_of(const std::vector<Action>& actions) {
  State state = problem_.start;
  Walks walks = new_walks();
  std::vector<Direction> ways;
  std::string route;
  const auto press = [&](Input input) {
    engine_.step(state, input);
    route += letter_of(input);
  };
  for (const Action action : actions) {
    const Slot walker = action.from == Action::kInPlace ? kNoSlot : calm_walker(state, true, walks);
    if (walker != kNoSlot && walks.connects(state.board[walker].cell, action.from)) {
      walks.path_to(action.from, ways);
      for (const Direction way : ways) press(static_cast<Input>(way));
    }
    press(action.input());
  }
  return route;
}

bool Space::is_at_rest(const State& state) {
  trial_ = state;
  return !engine_.step(trial_, Input::kWait) && trial_.dice.draws == state.dice.draws &&
         trial_.notes.entries() == state.notes.entries();
}

// The first and the last.
std::pair<Input, Input> Space::inputs_to_try(const State& state) {
  if (!terrains_.of(state)->heeds_keys(state.board)) return {Input::kWait, Input::kWait};
  // While nothing is YOU2, the second player's keys do what the first's do.
  return {Input::kRight, state.rules->gives(effects(kYou2)) ? Input::kDown2 : Input::kWait};
}

void Space::forget_facings(Board& board) const {
  if (facings_.of_tiles) return;
  board.any(Board::kAltered, facings_.of_objects ? Board::row(kText) : Board::kPresent,
            [&](Slot slot) {
              board.face(slot, usual_facing(*problem_.start.level, slot));
              return false;
            });
}

}  // namespace puzzlehand::baba
