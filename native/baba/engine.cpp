#include "baba/engine.hpp"

#include "baba/turn/phases.hpp"

namespace puzzlehand::baba {

bool Engine::step(State& state, Input input) {
  if (state.outcome != Outcome::kNone) return false;
  state.board.changed = false;
  Turn turn(state, workspace_);
  play_turn(turn, input);
  return state.board.changed;
}

void Engine::begin(State& state) {
  Turn turn(state, workspace_);
  begin_level(turn);
}

std::vector<Blockage> Engine::explain(State state, Input input) {
  std::vector<Blockage> found;
  if (state.outcome != Outcome::kNone || state.board.population() >= Turn::kUnitLimit) return found;
  state.waited = input == Input::kWait;
  Turn turn(state, workspace_);
  const Slot known_slots = state.board.slots();
  workspace_.movement.blockages = &found;
  try {
    sample_flags(turn);
    move_players(turn, input);
  } catch (const LimitReached&) {
    found.clear();  // The turn would wipe the level.
  }
  workspace_.movement.blockages = nullptr;

  // Each mover once, and no word of units that the step itself would make.
  std::vector<Blockage> blockages;
  for (Blockage& blockage : found) {
    const auto same = [&](const Blockage& other) { return other.mover == blockage.mover; };
    const auto is_new = [&](Slot slot) { return slot >= known_slots; };
    if (std::any_of(blockages.begin(), blockages.end(), same)) continue;
    if (is_new(blockage.obstacle)) blockage.obstacle = kNoSlot;
    auto& pushed = blockage.pushed;
    pushed.erase(std::remove_if(pushed.begin(), pushed.end(), is_new), pushed.end());
    blockages.push_back(std::move(blockage));
  }
  return blockages;
}

std::vector<std::vector<Slot>> Engine::spellers(const State& state) {
  const auto& written = state.rules->written();
  std::vector<std::vector<Slot>> units(written.size());
  // Only a start that is over the game's limits has text that its rules do not match.
  if (state.board.text_changed) return units;
  workspace_.reader.read(*state.level, state.board);
  const std::vector<std::vector<Slot>> by_word = workspace_.reader.spellers();
  const std::size_t base_size = state.level->base_text().size();
  for (std::size_t index = 0; index < written.size(); ++index) {
    if (written[index].sentence < base_size) continue;
    for (const std::size_t position : written[index].rule.positions) {
      const auto& word = by_word.at(written[index].sentence - base_size + position);
      units[index].insert(units[index].end(), word.begin(), word.end());
    }
  }
  return units;
}

}  // namespace puzzlehand::baba
