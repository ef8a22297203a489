// The graph that the searches run on: states with what cannot matter rubbed out, joined by actions.
//
// A state is calm if it has a lone walker, who stands on floor, and a wait would change nothing.
// Its actions are a walk and one step. Any other state's actions are the keys.
#pragma once

#include <string>

#include "baba/search/problem.hpp"
#include "baba/search/push.hpp"

namespace puzzlehand::baba {

// For one thread. The problem must outlive it.
class Space {
 public:
  // A state that an action has led to.
  struct Child {
    State& state;
    Action action;
    std::uint32_t moves;
    // It came of a plain push: it is at rest, under the same rules, and has the same units.
    bool is_plain;
  };

  explicit Space(const Problem& problem);

  const Problem& problem() const { return problem_; }
  const Words& words() const { return words_; }
  Engine& engine() { return engine_; }
  Terrains& terrains() { return terrains_; }
  Walks new_walks() { return {grid_, terrains_, problem_.goal.cell}; }
  Region new_region() { return {terrains_, problem_.goal.cell}; }

  // The walker of a calm state, or kNoSlot. If there is one, `walks` is drawn for it.
  Slot calm_walker(const State& state, bool is_known_at_rest, Walks& walks);

  // Calls `visit(child)` for each action of up to `most_moves` that does something, until it
  // returns false. Returns whether it never did. `visit` may park the child. A plain child is
  // `parent` itself, changed for the time being.
  template <typename Visitor>
  bool each_child(State& parent, bool is_known_at_rest, std::uint32_t most_moves, Visitor&& visit);
  // The action must suit the state. Returns whether it was a plain push.
  bool play(State& state, Action action);

  // Returns a calm state's walker, with `region` surveyed, or else kNoSlot.
  Slot survey(const Child& child, Region& region);
  // Also moves the walker to the region's first cell, so that states which differ only by a walk
  // become equal.
  Slot park(const Child& child, Region& region);
  // Whether nothing will ever happen again.
  bool is_dead(const State& state) {
    return !terrains_.of(state)->heeds_keys(state.board) && is_at_rest(state);
  }
  bool is_dead(const Child& child) { return !child.is_plain && is_dead(child.state); }

  // The keys that play `actions` from the start, with the walks filled in.
  std::string route_of(const std::vector<Action>& actions);

 private:
  bool is_at_rest(const State& state);
  std::pair<Input, Input> inputs_to_try(const State& state);
  void play_by_engine(State& state, Slot walker, Action action);
  void forget_facings(Board& board) const;

  const Problem& problem_;
  const Grid& grid_;
  const Words words_;
  const Facings facings_;
  Engine engine_;
  Terrains terrains_;
  Walks walks_;
  Push push_;
  State child_, trial_;
  std::vector<Exit> exits_;
};

char letter_of(Input input);
Input input_of(char letter);

template <typename Visitor>
bool Space::each_child(State& parent, bool is_known_at_rest, std::uint32_t most_moves,
                       Visitor&& visit) {
  const Slot walker = calm_walker(parent, is_known_at_rest, walks_);
  const auto visit_played = [&](Action action, std::uint32_t moves) {
    child_ = parent;
    play_by_engine(child_, walker, action);
    return visit(Child{child_, action, moves, false});
  };
  if (walker == kNoSlot) {
    const auto [first, last] = inputs_to_try(parent);
    for (int code = static_cast<int>(first); code <= static_cast<int>(last); ++code) {
      if (!visit_played({Action::kInPlace, static_cast<Input>(code)}, 1)) return false;
    }
    return true;
  }
  Board& board = parent.board;
  walks_.list_exits(board[walker].cell, most_moves - 1, exits_);
  for (const auto [action, walk] : exits_) {
    const Push::Kind kind = push_.foresee(board, walks_.terrain(), walker, action);
    if (kind == Push::Kind::kBlocked) continue;
    if (kind == Push::Kind::kPlain && push_.make(board)) {
      board.face(walker, usual_facing(*parent.level, walker));  // Its next step turns it first.
      const bool goes_on = visit(Child{parent, action, walk + 1, true});
      push_.take_back(board);
      if (!goes_on) return false;
    } else if (!visit_played(action, walk + 1)) {
      return false;
    }
  }
  return true;
}

}  // namespace puzzlehand::baba
