// A state as its differences from the level's start, for storing and hashing.
#include "baba/engine.hpp"
#include "baba/turn/phases.hpp"

namespace puzzlehand::baba {
namespace {

enum Extra : unsigned { kHasBonus = 1, kHasDice = 2, kHasNotes = 4, kIsUnplayed = 8 };

// Only ever true at the start: a turn tidies every stack and leaves the rules up to date.
bool is_unplayed(const State& state) {
  return state.board.text_changed || state.board.population() >= Turn::kUnitLimit;
}

// Notes name units by id, so ids are part of the state wherever there can be such notes.
bool keeps_ids(const State& state) {
  const Vocabulary& vocabulary = state.level->vocabulary;
  return vocabulary.has_word(kFollow) || vocabulary.has_word(kBack) || vocabulary.has_word(k3d) ||
         vocabulary.has_word(kHold) || state.level->has_links();
}

// Seven bits of flags and facing, over 17 bits of cell. Flags come last as they are mostly 0.
std::uint64_t stance(const Unit& unit) {
  if (unit.is(kRemoved)) return 0;
  const unsigned flags = unit.flags ^ (is_tile(unit.kind) ? unsigned{kReadable} : 0U);
  return std::uint64_t{flags} << 19 | unit.cell << 2 | unit.facing;
}

std::uint64_t nature(const Unit& unit) {
  return static_cast<std::uint64_t>(unit.kind ^ unit.origin) << 16 | unit.kind;
}

template <typename Sink>
void describe_extras(const State& state, Sink&& put) {
  const bool has_dice = state.dice.seed != 0 || state.dice.draws != 0;
  const auto& notes = state.notes.entries();
  const unsigned extras = state.bonus * kHasBonus | has_dice * kHasDice |
                          !notes.empty() * kHasNotes | is_unplayed(state) * kIsUnplayed;
  put(state.level_facing | extras << 2 | static_cast<unsigned>(state.outcome) << 6 |
      static_cast<unsigned>(state.destruction) << 9);
  if (has_dice) {
    put(state.dice.seed);
    put(state.dice.draws);
  }
  if (notes.empty()) return;
  put(notes.size());
  for (const auto& [key, value] : notes) {
    put(key);
    put(value);
  }
}

// The state as a series of numbers: extras, changed first units, 0, later units, 0.
template <typename Sink, typename StanceSink>
void describe(const State& state, Sink&& put, StanceSink&& put_stance) {
  describe_extras(state, put);
  if (keeps_ids(state)) put(state.next_id);
  const Board &board = state.board, &start = state.level->start().board;
  unsigned next = 0;
  bool among_first = true;
  board.each(Board::kAltered, [&](Slot slot) {
    const Unit& unit = board[slot];
    if (slot < board.first_slots()) {
      if (stance(unit) == stance(start[slot])) return;
      put(slot + 1U - next);
      put_stance(stance(unit));
      next = slot + 1U;
      return;
    }
    if (std::exchange(among_first, false)) put(0);
    put(nature(unit) + 1);
    put_stance(stance(unit));
    if (keeps_ids(state)) put(unit.id);
    if (board.has_tags()) put(board.tag(slot).packed());
  });
  if (among_first) put(0);
  put(0);
}

// How the sum of `value` over all units has changed.
template <typename Value>
std::uint64_t change_since_start(const State& state, Value&& value) {
  const Board &board = state.board, &start = state.level->start().board;
  std::uint64_t change = 0;
  board.each(Board::kAltered, [&](Slot slot) {
    change += value(board, slot) - (slot < board.first_slots() ? value(start, slot) : 0);
  });
  return change;
}

class Numbers {
 public:
  Numbers(const std::uint8_t* shape, const Cell* cells) : next_(shape), cells_(cells) {}

  template <typename Number = std::uint64_t>
  Number take() {
    std::uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
      value |= std::uint64_t{*next_ & 127U} << shift;
      if (*next_++ < 128) return static_cast<Number>(value);
    }
  }
  std::uint64_t take_stance() {
    const std::uint64_t rest = take();
    return rest == 0 ? 0 : (rest - 1) >> 2 << 19 | *cells_++ << 2 | ((rest - 1) & 3);
  }

 private:
  const std::uint8_t* next_;
  const Cell* cells_;
};

void set_stance(Unit& unit, std::uint64_t packed) {
  unit.cell = packed >> 2 & 0x1FFFF;
  unit.facing = packed & 3;
  unit.flags = static_cast<std::uint8_t>(packed >> 19 ^ (is_tile(unit.kind) ? kReadable : 0));
}

// Returns whether the state has been played.
bool restore_extras(Numbers& numbers, State& state) {
  const auto header = numbers.take<unsigned>();
  const unsigned extras = header >> 2 & 15;
  state.level_facing = header & 3;
  state.bonus = (extras & kHasBonus) != 0;
  state.outcome = static_cast<Outcome>(header >> 6 & 7);
  state.destruction = static_cast<Destruction>(header >> 9);
  state.dice = extras & kHasDice ? Dice{numbers.take(), numbers.take()} : Dice{};
  state.notes.clear();
  if (extras & kHasNotes) {
    for (std::uint64_t count = numbers.take(); count > 0; --count) {
      const Notes::Key key = numbers.take();
      state.notes.set(key, numbers.take<std::uint32_t>());
    }
  }
  return !(extras & kIsUnplayed);
}

void restore_first_units(Numbers& numbers, Board& board) {
  unsigned next = 0;
  while (const auto gap = numbers.take<unsigned>()) {
    next += gap;
    const auto slot = static_cast<Slot>(next - 1);
    const std::uint64_t packed = numbers.take_stance();
    if (packed == 0) {
      board.remove(slot);
      continue;
    }
    Unit unit = board[slot];
    set_stance(unit, packed);
    board.move(slot, unit.cell);
    board.face(slot, unit.facing);
    if (unit.flags == board[slot].flags) continue;
    for (const UnitFlag flag : {kFloating, kHidden, kOutOfOrder, kReadable}) {
      board.set_flag(slot, flag, unit.is(flag));
    }
  }
}

void restore_later_units(Numbers& numbers, State& state) {
  while (std::uint64_t packed = numbers.take()) {
    Unit unit;
    unit.kind = static_cast<Kind>(--packed);
    unit.origin = static_cast<Kind>(packed >> 16 ^ unit.kind);
    set_stance(unit, numbers.take_stance());
    unit.id = keeps_ids(state) ? numbers.take<std::uint32_t>() : state.next_id++;
    state.board.add(unit, MapTag::unpacked(state.board.has_tags() ? numbers.take<unsigned>() : 0));
  }
}

// Flags are stored as last sampled, which may have been under other rules.
void doubt_flags(State& state) {
  const Board &board = state.board, &start = state.level->start().board;
  board.each(Board::kAltered, [&](Slot slot) {
    const bool is_later = slot >= board.first_slots();
    const unsigned differing = board[slot].flags ^ (is_later ? 0 : start[slot].flags);
    if (differing & kFloating) state.stale |= effects(kFloat);
    if (differing & kOutOfOrder) state.stale |= effects(kBroken);
    if (is_later) state.stale |= state.rules->traits(board[slot].noun()).possible;
  });
}

}  // namespace

void pack(const State& state, Packed& packed) {
  packed.shape.clear();
  packed.cells.clear();
  const auto put = [&](std::uint64_t number) {
    for (; number >= 128; number >>= 7) {
      packed.shape.push_back(static_cast<std::uint8_t>(number | 128));
    }
    packed.shape.push_back(static_cast<std::uint8_t>(number));
  };
  describe(state, put, [&](std::uint64_t whole) {
    if (whole == 0) return put(0);
    put((whole >> 19 << 2 | (whole & 3)) + 1);
    packed.cells.push_back(whole >> 2 & 0x1FFFF);
  });
}

void Engine::unpack(const Level& level, const Packed& packed, State& state,
                    const std::shared_ptr<const RuleSet>& known_rules) {
  Numbers numbers(packed.shape.data(), packed.cells.data());
  state = level.start();
  const bool played = restore_extras(numbers, state);
  const bool knows_rules = played && known_rules != nullptr;
  state.board.text_changed |= knows_rules;  // Spares the board its tests.
  if (keeps_ids(state)) state.next_id = numbers.take<std::uint32_t>();
  restore_first_units(numbers, state.board);
  restore_later_units(numbers, state);
  // Stacks that are too tall stay marked, as only the start can have them.
  state.board.sort_stacks(level.stack_limit);
  Turn turn(state, workspace_);
  if (knows_rules) {
    if (known_rules != state.rules) turn.set_rules(known_rules);
    state.board.text_changed = false;
  } else if (played && (state.board.text_changed || !state.notes.entries().empty())) {
    read_rules(turn);
  }
  doubt_flags(state);
  state.board.stirred = 0;
}

std::uint64_t state_hash(const State& state) {
  std::uint64_t hash = 0;
  const auto put = [&](std::uint64_t number) {
    hash = (hash ^ hash >> 32 ^ number) * 0x9E3779B97F4A7C15ULL + 1;
  };
  describe(state, put, put);
  return mix(hash);
}

std::uint64_t position_hash(const State& state) {
  std::uint64_t hash = 0;
  describe_extras(state, [&](std::uint64_t number) { hash = mix(hash + number + 1); });
  return hash + change_since_start(state, [](const Board& board, Slot slot) {
           const Unit& unit = board[slot];
           const std::uint64_t odd = 2 * board.tag(slot).packed() + 1;
           return unit.is(kRemoved) ? 0 : odd * mix(nature(unit) << 32 | stance(unit));
         });
}

std::uint64_t board_hash(const State& state) {
  const Level& level = *state.level;
  return level.start_hash() + change_since_start(state, [&](const Board& board, Slot slot) {
           return level.hash_of(board[slot]);
         });
}

}  // namespace puzzlehand::baba
