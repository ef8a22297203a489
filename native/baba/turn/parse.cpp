// Brings the rules up to date with the text on the board.
#include <utility>

#include "baba/turn/phases.hpp"

namespace puzzlehand::baba {
namespace {

constexpr int kMaxParses = 200;

}  // namespace

// Nearly every parse has nothing to do, so this part is kept small.
void parse(Turn& turn) {
  turn.forget_power();
  if (turn.board.text_changed || turn.may_be_stale(effects(kWord)) ||
      turn.rules().minds_readings()) {
    read_until_settled(turn);
  }
}

// WORD objects are chosen by the rules of the reading before.
void read_until_settled(Turn& turn) {
  Board& board = turn.board;
  const bool is_due = (std::exchange(board.stirred, 0) & turn.rules().watched_nouns()) != 0;
  if (turn.rules().minds_readings() && !is_due && !board.text_changed) return;
  if (!turn.workspace.shortcuts) board.text_changed = true;
  for (sample_words(turn); board.text_changed; sample_words(turn)) {
    if (++turn.parses >= kMaxParses) throw LimitReached{Destruction::kInfiniteLoop};
    read_rules(turn);
    turn.forget_power();
  }
  if (turn.level.vocabulary.has_word(k3d)) queue_for_camera(turn);
}

void read_rules(Turn& turn) {
  Workspace& workspace = turn.workspace;
  Notes& notes = turn.state.notes;
  Text& text = workspace.text;
  workspace.reader.read(turn.level, turn.board);
  text = turn.level.base_text();
  workspace.reader.append_text(text);
  const std::vector<Name>& known = turn.level.ordinary_nouns();
  for (const Name noun : workspace.reader.spelled_nouns()) {
    if (std::binary_search(known.begin(), known.end(), noun)) continue;
    notes.set(Notes::key(Topic::kSpelledNoun, noun), 1);
  }
  notes.each(Topic::kSpelledNoun,
             [&](std::uint32_t noun) { text.push_back(static_cast<Name>(noun)); });

  if (!workspace.shortcuts) {
    turn.set_rules(std::make_shared<const RuleSet>(turn.level, text, false));
  } else if (text != turn.rules().text()) {
    turn.set_rules(workspace.rule_cache.get(turn.level, text));
  }
  turn.board.text_changed = false;
}

}  // namespace puzzlehand::baba
