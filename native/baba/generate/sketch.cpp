#include "baba/generate/sketch.hpp"

namespace puzzlehand::baba::sketching {
namespace {

// The rules NOUN IS NOUN with this subject.
constexpr Rules transforms_of(int noun) { return rule(noun, kNouns) - rule(noun, 0); }

bool transforms(Rules rules, int noun) { return rules & transforms_of(noun) & ~rule(noun, noun); }

void shift(Cells& cells, Cells moving, int way) {
  cells = (cells & ~moving) | ahead(cells & moving, way);
}

void transform(Pieces& pieces) {
  std::array<Cells, kNouns> after{};
  for (int noun = 0; noun < kNouns; ++noun) {
    if (!transforms(pieces.rules, noun)) after[noun] |= pieces.objects[noun];
    for (int other = 0; other < kNouns; ++other) {
      if (pieces.rules & rule(noun, other)) after[other] |= pieces.objects[noun];
    }
  }
  pieces.objects = after;
}

// Returns the cells that were emptied.
Cells sink(Pieces& pieces) {
  Cells taken = pieces.words(), shared;
  for (const Cells objects : pieces.objects) {
    shared |= taken & objects;
    taken |= objects;
  }
  const Cells sunk = shared & pieces.that_are(kSink);
  for (Cells& objects : pieces.objects) objects &= ~sunk;
  return sunk;
}

}  // namespace

Cells Pieces::tiles_of(int word) const {
  Cells cells = words();
  for (int bit = 0; bit < 4; ++bit)
    cells &= (word + 1) >> bit & 1 ? word_bits[bit] : ~word_bits[bit];
  return cells;
}

int Pieces::word_at(Cells cell) const {
  int number = 0;
  for (int bit = 0; bit < 4; ++bit) number |= word_bits[bit] & cell ? 1 << bit : 0;
  return number - 1;
}

void Pieces::set_word(Cells cell, int word) {
  for (int bit = 0; bit < 4; ++bit) {
    word_bits[bit] = with(word_bits[bit], cell, (word + 1) >> bit & 1);
  }
}

Cells Pieces::that_are(Word property) const {
  Cells cells;
  for (int noun = 0; noun < kNouns; ++noun) {
    if (rules & rule(noun, property)) cells |= objects[noun];
  }
  return cells;
}

void Pieces::read_rules() {
  rules = 0;
  const Cells verbs = tiles_of(kIs), others = words() & ~verbs;
  for (const int way : kReadingWays) {
    for (const Cells verb : Each(verbs & ahead(others, way) & behind(others, way))) {
      const int subject = word_at(behind(verb, way));
      if (subject < kNouns) rules |= rule(subject, word_at(ahead(verb, way)));
    }
  }
  for (int noun = 0; noun < kNouns; ++noun) {
    if (rules & rule(noun, noun)) rules &= ~transforms_of(noun) | rule(noun, noun);
  }
}

bool Pieces::will_transform() const {
  for (int noun = 0; noun < kNouns; ++noun) {
    if (transforms(rules, noun) && objects[noun]) return true;
  }
  return false;
}

bool Pieces::settle() {
  if (will_transform()) transform(*this);
  const Cells sunk = rules & rules_with(kSink) ? sink(*this) : Cells{};
  const Cells deadly = that_are(kDefeat);
  for (int noun = 0; noun < kNouns; ++noun) {
    if (rules & rule(noun, kYou)) objects[noun] &= ~deadly;
  }
  const bool won = static_cast<bool>(that_are(kYou) & that_are(kWin));
  if (sunk & words()) {
    set_word(sunk, kNoWord);
    read_rules();
  }
  return won;
}

Sketch::Walk Sketch::walk_in(const Pieces& pieces) const {
  constexpr Rules kEventful =
      rules_with(kPush) | rules_with(kDefeat) | rules_with(kSink) | rules_with(kWin);
  Walk walk;
  Cells player, solid, eventful = pieces.words();
  for (int noun = 0; noun < kNouns; ++noun) {
    const Cells objects = pieces.objects[noun];
    const Rules own = pieces.rules & rules_about(noun);
    if (own & rule(noun, kYou) && objects) {
      if (player || own & rule(noun, kSink)) return {};
      player = objects;
      walk.noun = noun;
    } else if (own & rule(noun, kStop) && !(own & rule(noun, kPush))) {
      solid |= objects;
    } else if (own & kEventful) {
      eventful |= objects;
    }
  }
  // A player that stands on something solid cannot come back to it.
  if (!is_one(player) || player & (solid | eventful) || pieces.will_transform()) return {};
  walk.cells = flood(player, floor & ~solid & ~eventful);
  walk.eventful = eventful & ~solid;
  return walk;
}

bool Sketch::move(Pieces& pieces, int way, Cells& pushed_to) const {
  const Cells words = pieces.words();
  Cells players, passive = words, pushable = words, giving_way = words, open = floor;
  for (int noun = 0; noun < kNouns; ++noun) {
    const auto is = [&](Word property) { return (pieces.rules & rule(noun, property)) != 0; };
    const Cells objects = pieces.objects[noun];
    if (is(kYou)) players |= objects;
    if (is(kPush)) pushable |= objects;
    if (is(kPush) && !is(kYou)) passive |= objects;
    if (is(kPush) || (is(kStop) && is(kYou))) {
      giving_way |= objects;
    } else if (is(kStop)) {
      open &= ~objects;
    }
  }
  while (const Cells stuck = open & giving_way & ~behind(open, way)) open ^= stuck;
  const Cells moving = players & behind(open, way);
  if (!moving) return false;

  Cells pushed;
  for (Cells front = moving; (front = ahead(front, way) & pushable);) pushed |= front;
  for (int noun = 0; noun < kNouns; ++noun) {
    const Cells steps = pieces.rules & rule(noun, kYou) ? moving : Cells{};
    shift(pieces.objects[noun], pieces.rules & rule(noun, kPush) ? steps | pushed : steps, way);
  }
  if (pushed & words) {
    for (Cells& bits : pieces.word_bits) shift(bits, pushed, way);
    pieces.read_rules();
  }
  pushed_to = ahead(pushed & passive, way);
  return true;
}

}  // namespace puzzlehand::baba::sketching
