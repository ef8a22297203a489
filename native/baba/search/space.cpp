#include "baba/search/space.hpp"

#include <algorithm>
#include <cstring>

namespace puzzlehand::baba {
namespace {

constexpr char kLetters[] = "RULDWruld";  // In the order of the inputs.

bool reads_facings(const Vocabulary& vocabulary) {
  const auto readers = {kMove, kAuto, kShift, k3d, kFacing, kSeeing, kFear, kFollow, kBack};
  return std::any_of(readers.begin(), readers.end(),
                     [&](Name word) { return vocabulary.has_word(word); });
}

// Whether any rule but the base one can be about word tiles.
bool can_address_text(const State& start) {
  const Level& level = *start.level;
  const auto& base = level.base_text();
  return level.vocabulary.has_letters() || level.vocabulary.has_word(kWrite) ||
         std::count(base.begin(), base.end(), kText) > 1 ||
         start.board.any(Board::row(kText),
                         [&](Slot slot) { return start.board[slot].kind == tile_kind(kText); });
}

void put(Board& board, Slot walker, Cell cell) {
  board.move(walker, cell);
  board.sort(cell);
}

}  // namespace

Space::Space(const Problem& problem)
    : problem_(problem),
      objects_face_(reads_facings(problem.start.level->vocabulary)),
      tiles_face_(objects_face_ && can_address_text(problem.start)),
      walks_(*problem.start.level, problem.goal.cell) {}

bool Space::list_actions(const State& state, std::vector<Action>& actions) {
  if (can_walk(state)) {
    walks_.chart(state.board, actions);
    return true;
  }
  // While nothing is YOU2, the second player's keys do what the first's do.
  const int inputs = state.rules->gives(effects(kYou2)) ? kInputCount : int(Input::kWait) + 1;
  actions.clear();
  for (int code = 0; code < inputs; ++code) {
    actions.emplace_back(Action::kInPlace, static_cast<Input>(code));
  }
  return false;
}

void Space::play(State& state, Action action) {
  if (action.from != Action::kInPlace) put(state.board, walks_.walker_of(state), action.from);
  engine_.step(state, action.input());
  forget_facings(state.board);
}

bool Space::park(State& state) {
  if (!can_walk(state)) return false;
  put(state.board, walks_.walker(), walks_.blocks().first(walks_.region()));
  state.board.face(walks_.walker(), kRight);  // Whatever it does next turns it first.
  return true;
}

bool Space::is_dead(const State& state) {
  const RuleSet& rules = *state.rules;
  for (Name noun = kFirstNoun; noun < state.level->vocabulary.noun_end(); ++noun) {
    const bool exists = noun == kEmpty || noun == kLevel || !state.board.none(Board::row(noun));
    if (exists && rules.may(noun, kPlayers | effects(kSelect))) return false;
  }
  // A condition such as IDLE or OFTEN can tell one turn from another.
  const auto is_certain = [](const Rule& rule) { return rule.certain; };
  return std::all_of(rules.all().begin(), rules.all().end(), is_certain) && is_at_rest(state);
}

void Space::make_key(const State& state, StateKey& key) {
  packed_.clear();
  pack(state, packed_);
  key.assign((packed_.size() + 3) / 4, 0);
  std::memcpy(key.data(), packed_.data(), packed_.size());
}

void Space::load(const StateKey& key, State& state) {
  engine_.unpack(*problem_.start.level, reinterpret_cast<const std::uint8_t*>(key.data()), state);
}

std::string Space::route_of(const std::vector<Action>& actions) {
  State state = problem_.start;
  std::vector<Input> inputs;
  std::vector<Action> exits;
  std::string route;
  for (const Action action : actions) {
    inputs.clear();
    if (action.from != Action::kInPlace && walks_.survey(state)) {
      walks_.chart(state.board, exits);
      walks_.append_path(action.from, inputs);
    }
    inputs.push_back(action.input());
    for (const Input input : inputs) {
      engine_.step(state, input);
      route += kLetters[static_cast<int>(input)];
    }
  }
  return route;
}

bool Space::is_at_rest(const State& state) {
  trial_ = state;
  return !engine_.step(trial_, Input::kWait) && trial_.dice.draws == state.dice.draws;
}

void Space::forget_facings(Board& board) const {
  if (tiles_face_) return;
  const Board& first = problem_.start.level->start().board;
  board.any(Board::kAltered, objects_face_ ? Board::row(kText) : Board::kPresent, [&](Slot slot) {
    board.face(slot, slot < board.first_slots() ? first[slot].facing : Direction{kRight});
    return false;
  });
}

}  // namespace puzzlehand::baba
