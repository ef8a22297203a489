#include "baba/game.hpp"

#include <algorithm>
#include <utility>

namespace puzzlehand::baba {

struct Game::Checkpoint {
  Checkpoint(const State& now, std::shared_ptr<Checkpoint> before, const Stretch& since)
      : state(now), earlier(std::move(before)), turns_from_earlier(since) {}

  // Unlinks the chain in a loop: recursion would overflow the stack after a long game.
  ~Checkpoint() {
    while (earlier.use_count() == 1) earlier = std::move(earlier->earlier);
  }

  const State state;
  std::shared_ptr<Checkpoint> earlier;
  const Stretch turns_from_earlier;
};

Game::Game(std::shared_ptr<const Level> level, std::uint64_t seed)
    : level_(std::move(level)), state_(level_->start(seed)), recent_() {
  add_checkpoint();
}

std::vector<Event> Game::history() const {
  std::vector<Event> backwards;
  const auto add = [&](const Stretch& stretch) {
    for (std::size_t turn = stretch.size; turn-- > 0;)
      backwards.push_back(stretch.turns[turn].event);
  };
  add(recent_);
  for (const Checkpoint* point = checkpoint_.get(); point; point = point->earlier.get()) {
    add(point->turns_from_earlier);
  }
  return {backwards.rbegin(), backwards.rend()};
}

void Game::play(Engine& engine, Event event) {
  if (state_.outcome != Outcome::kNone) return;
  if (recent_.size == recent_.turns.size()) add_checkpoint();
  const bool changed = apply(engine, state_, event);
  recent_.turns[recent_.size++] = {event, changed};
  undo_depth_ += changed;
}

bool Game::undo(Engine& engine) {
  if (undo_depth_ == 0) return false;
  --undo_depth_;
  do {
    while (recent_.size == 0) {
      recent_ = checkpoint_->turns_from_earlier;
      checkpoint_ = std::shared_ptr<Checkpoint>(checkpoint_->earlier);
    }
  } while (!recent_.turns[--recent_.size].changed);

  const Stretch kept = recent_;
  const auto undone = static_cast<Input>(kept.turns[kept.size].event.number());
  const State after = std::exchange(state_, checkpoint_->state);
  recent_.size = 0;
  for (std::size_t turn = 0; turn < kept.size; ++turn) {
    // A checkpoint halfway makes the undos that tend to follow cheap.
    if (turn >= 4 && turn == kept.size / 2) add_checkpoint();
    apply(engine, state_, kept.turns[turn].event);
    recent_.turns[recent_.size++] = kept.turns[turn];
  }
  for (const Event event : traces_of_undo(engine, state_, undone, after)) play(engine, event);
  return true;
}

void Game::restart() {
  while (checkpoint_->earlier) checkpoint_ = std::shared_ptr<Checkpoint>(checkpoint_->earlier);
  state_ = checkpoint_->state;
  recent_.size = 0;
  undo_depth_ = 0;
}

void Game::add_checkpoint() {
  checkpoint_ = std::make_shared<Checkpoint>(state_, std::move(checkpoint_), recent_);
  recent_.size = 0;
}

}  // namespace puzzlehand::baba
