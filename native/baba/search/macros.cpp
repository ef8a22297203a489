#include "baba/search/macros.hpp"

#include <algorithm>

namespace puzzlehand::baba {
namespace {

constexpr std::size_t kMostPieces = 48;

// Of a hundred macros, those below the first number write, those up to the second fetch, and the
// rest push on. Where other things move too, those from the third on wander.
constexpr unsigned kWrites = 50, kFetches = 75, kWanders = 85;
// Of a hundred phrases, those below the first number are plain sentences, those up to the second
// longer ones, and the rest any row of words.
constexpr unsigned kPlainPhrases = 55, kLongerPhrases = 80;
// Of a hundred phrases: those written around one tile that stays where it is, and those written
// across a rule. The latter count this many more pushes for a cell that has a word already.
constexpr unsigned kAnchored = 50, kCrossing = 40;
constexpr int kPushesToDisplace = 10;
// Of a hundred fetched pieces: those that go to no place in particular, and those that others
// follow.
constexpr unsigned kAimless = 30, kFollowed = 40;

}  // namespace

Macros::Macros(Space& space, Referee& referee, SearchBudget& budget, std::uint64_t seed,
               Report report)
    : space_(space),
      level_(*space.problem().start.level),
      grid_(level_.grid),
      report_(std::move(report)),
      dice_{seed, 0},
      phrases_(level_, dice_),
      base_(space, referee, budget),
      runner_(space, referee, budget, [this] { this->report(); }),
      pieces_(kMostPieces),
      tries_(1 << 16) {}

const MacroRunner* Macros::run(const State& state, int count) {
  base_.begin(state, below(1 << 16));
  list_choices();
  // With little to do, more macros would only repeat each other.
  count = std::min(count, 1 + 2 * static_cast<int>(openings_.size()) + (base_.is_calm() ? 0 : 2));
  for (int done = 0; done <= count; ++done) {
    runner_.begin(base_);
    reported_ = 0;
    if (done > 0 || !go_for_the_win()) run_one();
    if (runner_.verdict() == Verdict::kReached) return &runner_;
    report();
  }
  return nullptr;
}

void Macros::list_choices() {
  openings_.clear();
  floor_.clear();
  tiles_.clear();
  piece_count_ = 0;
  if (base_.walker() == kNoSlot) return;
  Walks& walks = base_.walks();
  walks.list_exits(base_.position(), Walks::kAnyLength, exits_);
  floor_ = walks.reached();
  const std::vector<Phrases::Tiles> sentences = space_.engine().spellers(base_.state());
  pin_the_player_rule(sentences);
  for (const Exit& exit : exits_) note_exit(exit.action);
  const Board& board = base_.state().board;
  board.each(Board::kWords, [&](Slot slot) {
    if (is_at_hand(board[slot].cell)) tiles_.push_back(slot);
  });
  phrases_.list_choices(board, tiles_, sentences);
  setting_ = mix(base_.state().rules->identity() + board.population() * 1024 + tiles_.size());
}

// Carrying off a tile of the only rule that gives a player would end the macro, so sentences are
// written across that rule, or push a new word into it.
void Macros::pin_the_player_rule(const std::vector<Phrases::Tiles>& sentences) {
  const State& state = base_.state();
  const Rule* only = nullptr;
  pinned_.clear();
  for (const Rule* rule : state.rules->giving(kYou)) {
    if (state.board.none(Board::row(rule->subject.name))) continue;
    if (only != nullptr && only->source != rule->source) return;
    only = rule;
  }
  if (only != nullptr) pinned_ = sentences[only->source];
}

// Whether a word there can be moved, or perhaps written next to.
bool Macros::is_at_hand(Cell cell) {
  const Walks& walks = base_.walks();
  for (Direction way = 0; way < 4; ++way) {
    const Cell beside = grid_.next(cell, way);
    if (walks.has_reached(beside)) return true;
    for (Direction on = 0; on < 4 && !(walks[beside] & kFirm); ++on) {
      if (walks.has_reached(grid_.next(beside, on))) return true;
    }
  }
  return false;
}

void Macros::note_exit(Action action) {
  const Walks& walks = base_.walks();
  const State& state = base_.state();
  const Cell ahead = grid_.next(action.from, action.way());
  Cell end = ahead;
  while (walks[end] & kPushable && !(walks[end] & kFirm)) end = grid_.next(end, action.way());
  if (walks[end] == (kBarred | kFirm) && !state.rules->gives(effects(kWeak, kSwap))) return;
  openings_.push_back(action);
  for (const Slot slot : state.board.at(ahead)) {
    if (slot == base_.walker() || !state.rules->may(state.board[slot].noun(), effects(kPush))) {
      continue;
    }
    if (std::count(pinned_.begin(), pinned_.end(), slot) > 0) continue;
    Piece* piece = piece_of(slot);
    if (piece == nullptr && piece_count_ < kMostPieces) {
      piece = &pieces_[piece_count_++];
      piece->slot = slot;
      piece->first_ways = 0;
      piece->cells.clear();
    }
    if (piece != nullptr) piece->first_ways |= 1U << action.way();
  }
}

Macros::Piece* Macros::piece_of(Slot slot) {
  for (std::size_t index = 0; index < piece_count_; ++index) {
    if (pieces_[index].slot == slot) return &pieces_[index];
  }
  return nullptr;
}

// It takes any floor for somewhere to push from, so the runner may yet fail.
const Macros::Piece& Macros::measured(Piece& piece) {
  if (!piece.cells.empty()) return piece;
  const Walks& walks = base_.walks();
  const auto is_gap = [&](Cell cell, Direction way) {
    const Cell left = grid_.next(cell, rotated(way, 1)), right = grid_.next(cell, rotated(way, 3));
    return walks[cell] == kFloor && (walks[left] & walks[right] & kFirm) != 0;
  };
  const Cell home = base_.state().board[piece.slot].cell;
  piece.pushes.assign(grid_.size(), kFar);
  piece.pushes[home] = 0;
  piece.cells.assign(1, home);
  piece.collisions.clear();
  piece.hazards.clear();
  for (std::size_t index = 0; index < piece.cells.size(); ++index) {
    const Cell from = piece.cells[index];
    if (index > 0 && walks[from] & kPushable) continue;
    const auto pushes = static_cast<std::uint8_t>(std::min(piece.pushes[from] + 1, kFar - 1));
    for (Direction way = 0; way < 4; ++way) {
      const Cell cell = grid_.next(from, way), behind = grid_.next(from, opposite(way));
      if (walks[cell] == kFloor && piece.pushes[cell] != kFar) continue;
      if (index == 0 ? !(piece.first_ways >> way & 1) : walks[behind] != kFloor && behind != home) {
        continue;
      }
      if (walks[cell] == (kBarred | kFirm) || cell == home) continue;
      if (walks[cell] != kFloor) {
        const bool is_jammed =
            walks[cell] & kPushable && walks[grid_.next(cell, way)] == (kBarred | kFirm);
        if (is_jammed) continue;
        (walks[cell] & kPushable ? piece.collisions : piece.hazards).emplace_back(cell, way);
        if (!(walks[cell] & kPushable) && !base_.is_clear_for(piece.slot, cell)) continue;
      }
      if (piece.pushes[cell] != kFar) continue;
      if (is_gap(cell, way)) piece.hazards.emplace_back(cell, way);
      piece.pushes[cell] = pushes;
      piece.cells.push_back(cell);
    }
  }
  return piece;
}

void Macros::run_one() {
  const unsigned kind = below(100);
  if (openings_.empty() || (!base_.is_calm() && kind >= kWanders)) return wander();
  if (piece_count_ > 0 && kind < kWrites) {
    for (int attempt = 0; attempt < 8; ++attempt) {
      if (choose_phrase() && place_phrase()) return write();
    }
  }
  if (piece_count_ > 0 && kind < kFetches) return fetch();
  const unsigned times = 1 + below(8);  // Compilers order a call's arguments as they like.
  push_on(one_of(openings_), times);
}

bool Macros::go_for_the_win() {
  const State& state = base_.state();
  if (base_.walker() == kNoSlot || !state.rules->gives(effects(kWin, kEnd))) return false;
  for (const Action action : openings_) {
    for (const Slot slot : state.board.at(grid_.next(action.from, action.way()))) {
      if (!state.rules->may(state.board[slot].noun(), effects(kWin, kEnd))) continue;
      runner_.step_from(action.from, action.way());
      return true;
    }
  }
  return false;
}

std::uint8_t& Macros::tries_at(std::uint64_t intent) {
  return tries_[mix(setting_ + intent) % tries_.size()];
}

// The least tried of a few.
bool Macros::choose_phrase() {
  std::uint8_t* fewest = nullptr;
  const unsigned kind = below(100);
  const bool is_row = kind >= kLongerPhrases;
  const bool is_plain = kind < kPlainPhrases || !phrases_.has_modifiers();
  for (int draw = 0; draw < (is_row ? 1 : 3); ++draw) {
    const bool is_drawn = is_row     ? phrases_.draw_row(phrase_)
                          : is_plain ? phrases_.draw_sentence(phrase_)
                                     : phrases_.draw_longer_sentence(phrase_);
    if (!is_drawn) continue;
    std::uint64_t intent = 0;
    for (const Slot slot : phrase_) intent = intent * 8191 + slot + 1;
    std::uint8_t& tries = tries_at(intent);
    if (fewest != nullptr && *fewest <= tries) continue;
    fewest = &tries;
    best_phrase_ = phrase_;
  }
  if (fewest == nullptr) return false;
  ++*fewest;
  phrase_ = best_phrase_;
  return true;
}

// Near where the tiles are now, though not always at the very nearest place.
bool Macros::place_phrase() {
  const Board& board = base_.state().board;
  std::array<const Piece*, Phrases::kLongest> movers{};
  const std::size_t length = phrase_.size();
  std::size_t anchor = below(length);
  bool is_anchored = below(100) < kAnchored;
  // Words are scarce, so a new sentence often has to cross one that is still needed.
  const bool crosses = below(100) < kCrossing;
  const auto anchors_a_rule = [&] { return phrases_.is_in_use(phrase_[anchor]); };
  for (std::size_t tried = 0; crosses && tried < length && !anchors_a_rule(); ++tried) {
    anchor = (anchor + 1) % length;
  }
  is_anchored |= crosses && anchors_a_rule();
  for (std::size_t index = 0; index < length; ++index) {
    Piece* piece = piece_of(phrase_[index]);
    if (piece != nullptr) movers[index] = &measured(*piece);
    if (piece != nullptr) continue;
    anchor = index;
    is_anchored = true;
  }
  int best = kFar;
  const auto consider = [&](Cell cell) {
    for (const Direction way : {kRight, kDown}) {
      const Cell stride = grid_.next(0, way), first = cell - stride * static_cast<Cell>(anchor);
      int pushes = 0;
      for (std::size_t index = 0; index < length && pushes < best; ++index) {
        const Cell place = first + stride * static_cast<Cell>(index);
        if (place == board[phrase_[index]].cell) continue;
        const bool can_move = movers[index] != nullptr && place < grid_.size();
        pushes += can_move ? 1 + movers[index]->pushes[place] : kFar;
        if (crosses && can_move && board.has_word(place)) pushes += kPushesToDisplace;
      }
      if (pushes == 0 || pushes >= best) continue;
      pushes += static_cast<int>(below(8));
      if (pushes >= best) continue;
      best = pushes;
      line_ = {first, way};
    }
  };
  if (is_anchored) {
    consider(board[phrase_[anchor]].cell);
  } else {
    std::for_each(movers[anchor]->cells.begin(), movers[anchor]->cells.end(), consider);
  }
  return best < kFar;
}

void Macros::write() {
  std::array<std::pair<Slot, Cell>, Phrases::kLongest> deliveries{};
  Cell cell = line_.first;
  for (std::size_t index = 0; index < phrase_.size(); ++index) {
    deliveries[index] = {phrase_[index], cell};
    std::swap(deliveries[index], deliveries[below(index + 1)]);
    cell = grid_.next(cell, line_.way);
  }
  // One tile may be in another's way, or be knocked out of place, so go round twice.
  for (int round = 0; round < 2; ++round) {
    const std::size_t before = runner_.actions().size();
    for (std::size_t index = 0; index < phrase_.size(); ++index) {
      const auto [tile, place] = deliveries[index];
      runner_.carry(tile, place, ways_into(tile, place));
    }
    if (runner_.actions().size() == before) break;
    report();
  }
  // What a rule sets in motion takes some turns.
  if (!runner_.is_calm() && below(2) == 0) wander();
}

// A piece that lies in the way is pushed out of the line, not along it into the other words.
unsigned Macros::ways_into(Slot tile, Cell cell) {
  const Board& board = runner_.state().board;
  if (runner_.walker() == kNoSlot || tile >= board.slots() || board[tile].cell == cell) {
    return MacroRunner::kAnyWay;
  }
  const Walks& walks = runner_.walks();
  unsigned ways = 0;
  for (const Direction way : {rotated(line_.way, 1), rotated(line_.way, 3)}) {
    if (!(walks[grid_.next(cell, way)] & kFirm)) ways |= 1U << way;
  }
  return walks[cell] & kPushable && ways != 0 ? ways : MacroRunner::kAnyWay;
}

void Macros::fetch() {
  if (below(100) < kAimless) {
    const Piece& piece = measured(pieces_[below(piece_count_)]);
    runner_.carry(piece.slot, piece.cells[below(piece.cells.size())]);
    return;
  }
  // The least tried of a few, where a door or water counts for more than another piece.
  const Board& board = base_.state().board;
  std::uint8_t* fewest = nullptr;
  int lowest = 0;
  Slot slot = kNoSlot;
  Action collision;
  for (int draw = 0; draw < 6; ++draw) {
    const Piece& piece = measured(pieces_[below(piece_count_)]);
    const auto& choices =
        below(2) == 0 && !piece.hazards.empty() ? piece.hazards : piece.collisions;
    if (choices.empty()) continue;
    const Action choice = choices[below(choices.size())];
    std::uint8_t& tries = tries_at(std::uint64_t{board[piece.slot].kind} << 48 | choice.from);
    const int cost = (tries + 1) * (&choices == &piece.hazards ? 1 : 2);
    if (fewest != nullptr && lowest <= cost) continue;
    fewest = &tries;
    lowest = cost;
    slot = piece.slot;
    collision = choice;
  }
  if (fewest == nullptr) return;
  ++*fewest;
  if (!runner_.carry(slot, collision.from, 1U << collision.way())) return;
  report();
  if (below(100) < kFollowed) push_more_after(slot, collision);
  if (runner_.walker() != kNoSlot) push_on({runner_.position(), collision.way()}, below(8));
}

// A row of pieces reaches where the player cannot go.
void Macros::push_more_after(Slot first, Action collision) {
  std::vector<Slot> row{first};
  for (unsigned draws = 1 + below(4); draws > 0; --draws) {
    const Slot slot = pieces_[below(piece_count_)].slot;
    if (std::count(row.begin(), row.end(), slot) > 0) continue;
    row.push_back(slot);
    if (runner_.carry(slot, collision.from, 1U << collision.way())) report();
  }
}

void Macros::push_on(Action action, unsigned times) {
  for (Cell from = action.from; times > 0 && runner_.step_from(from, action.way()); --times) {
    if (runner_.walker() == kNoSlot || runner_.position() == from) return;
    report();
    from = runner_.position();
    if (runner_.is_calm() && !(runner_.walks()[grid_.next(from, action.way())] & kEventful)) return;
  }
}

void Macros::wander() {
  if (runner_.walker() != kNoSlot && !floor_.empty() && below(2) == 0) {
    const auto direction = static_cast<Direction>(below(4));
    runner_.step_from(one_of(floor_), direction);
    return;
  }
  const bool has_second = runner_.state().rules->gives(effects(kYou2));
  for (unsigned runs = 1 + below(3); runs > 0; --runs) {
    const auto input =
        below(3) == 0 ? Input::kWait : static_cast<Input>(below(has_second ? kInputCount : 4));
    for (unsigned times = 1 + below(12); times > 0 && !runner_.is_calm(); --times) {
      if (!runner_.press(input)) return;
    }
  }
}

void Macros::report() {
  const std::size_t played = runner_.actions().size();
  if (runner_.verdict() == Verdict::kOpen && std::exchange(reported_, played) != played) {
    report_(runner_);
  }
}

}  // namespace puzzlehand::baba
