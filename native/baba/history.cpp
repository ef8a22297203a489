#include "baba/history.hpp"

#include <algorithm>
#include <stdexcept>

#include "baba/turn/phases.hpp"

namespace puzzlehand::baba {
namespace {

void require(bool possible) {
  if (!possible) throw std::invalid_argument("it holds an event that cannot happen");
}

// Rule order follows unit order.
void reread(State& state) {
  thread_local Workspace workspace;
  Turn turn(state, workspace);
  try {
    read_rules(turn);
    queue_for_camera(turn);
  } catch (const LimitReached&) {
    state.board.text_changed = true;  // The next turn meets the limit again, and wipes the level.
  }
}

void send_last(State& state, std::uint32_t id) {
  Board& board = state.board;
  const Slot slot = board.find(id);
  require(slot != kNoSlot && board.population() < Turn::kUnitLimit);
  const Unit unit = board[slot];
  board.remove(slot);
  board.add(unit, board.tag(slot));
  board.sort_stacks(state.level->stack_limit);
  board.compact();
  // The 3D camera does not come back with the unit that had it.
  const Notes::Key camera = Notes::key(Topic::kCamera);
  if (state.notes.get(camera) == id) state.notes.set(camera, 0);
  if (board.text_changed || state.rules->gives(effects(k3d))) reread(state);
}

void learn_noun(State& state, std::uint32_t noun) {
  require(noun < kNoName && state.level->vocabulary.is_ordinary_noun(static_cast<Name>(noun)));
  state.notes.set(Notes::key(Topic::kSpelledNoun, noun), 1);
  reread(state);
}

std::vector<std::uint32_t> ids_in_order(const Board& board) {
  std::vector<std::uint32_t> ids;
  board.each(Board::kPresent, [&](Slot slot) { ids.push_back(board[slot].id); });
  return ids;
}

std::vector<std::uint32_t> latest_removals_first(Engine& engine, State state, Input input) {
  std::vector<Departure> departures;
  state.board.departures = &departures;
  engine.step(state, input);
  std::vector<std::uint32_t> ids;
  for (auto each = departures.rbegin(); each != departures.rend(); ++each) {
    if (each->removed) ids.push_back(each->id);
  }
  return ids;
}

// The ids of `before`, in the order that the game has them after the undo.
std::vector<std::uint32_t> order_after_undo(Engine& engine, const State& before, Input input,
                                            const State& after) {
  std::vector<std::uint32_t> wanted = ids_in_order(before.board), order;
  std::sort(wanted.begin(), wanted.end());
  std::vector<bool> placed(wanted.size());
  const auto place = [&](const std::vector<std::uint32_t>& ids) {
    for (const std::uint32_t id : ids) {
      const auto found = std::lower_bound(wanted.begin(), wanted.end(), id);
      const auto index = static_cast<std::size_t>(found - wanted.begin());
      if (found == wanted.end() || *found != id || placed[index]) continue;
      placed[index] = true;
      order.push_back(id);
    }
  };
  place(ids_in_order(after.board));
  if (order.size() < wanted.size()) place(latest_removals_first(engine, before, input));
  return order;
}

}  // namespace

bool apply(Engine& engine, State& state, Event event) {
  switch (event.type()) {
    case Event::kSendLast:
      send_last(state, event.value());
      return false;
    case Event::kLearnNoun:
      learn_noun(state, event.value());
      return false;
    default:
      require(event.number() < kInputCount);
      return engine.step(state, static_cast<Input>(event.number()));
  }
}

std::vector<Event> traces_of_undo(Engine& engine, const State& before, Input input,
                                  const State& after) {
  std::vector<Event> events;
  // A start that is over a limit is wiped by any turn, whatever its order.
  if (before.board.text_changed || before.board.population() >= Turn::kUnitLimit) return events;

  // The units that already stand in the right order stay, and the rest go after them.
  const std::vector<std::uint32_t> order = order_after_undo(engine, before, input, after);
  auto next = order.begin();
  for (const std::uint32_t id : ids_in_order(before.board))
    next += next != order.end() && *next == id;
  for (; next != order.end(); ++next) events.emplace_back(Event::kSendLast, *next);

  after.notes.each(Topic::kSpelledNoun, [&](std::uint32_t noun) {
    if (before.notes.get(Notes::key(Topic::kSpelledNoun, noun)) != 0) return;
    events.emplace_back(Event::kLearnNoun, noun);
  });
  return events;
}

}  // namespace puzzlehand::baba
