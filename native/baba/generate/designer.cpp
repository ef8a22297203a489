#include "baba/generate/designer.hpp"

#include <iterator>

#include "common/generate/shapes.hpp"

namespace puzzlehand::baba::sketching {
namespace {

constexpr int kFreeCells = 29, kPointsPerCell = 10;
// A piece that is only pushed aside once is clutter, and costs more than the depth that it adds.
constexpr int kPointsPerPiece = 110;
constexpr int free_pieces(int depth) { return 15 + depth / 8; }
// The parts that the nouns play in a new sketch.
constexpr int kPlayer = 1, kOther = 2, kGoal = 3;
// Those written twice come twice as often.
constexpr int kWordChoices[] = {1,   2,    3,    1,     2,     3,       kIs,   kIs,
                                kIs, kYou, kWin, kStop, kPush, kDefeat, kSink, kWallNoun};

// One change to a sketch. Each may leave it unplayable.
class Editor {
 public:
  Editor(Sketch& sketch, Random& random)
      : sketch_(sketch),
        pieces_(sketch.start),
        walls_(pieces_.objects[kWallNoun]),
        random_(random) {}

  void open_wall() { walls_ ^= random_.pick(walls_ & around(vacant())); }
  void add_wall() { walls_ |= pick_vacant(); }
  void dig_tunnel() {
    Cells cell = pick_vacant();
    for (int length = random_.between(2, 4); length > 0; --length) {
      cell = random_.pick(around(cell) & walls_);
      walls_ ^= cell;
    }
  }
  void move_wall() { open_wall(), add_wall(); }

  void add_word() {
    const Cells cell = pick_place();
    clear(cell);
    pieces_.set_word(cell, pick_word());
  }
  void add_object() {
    const Cells cell = pick_place();
    clear(cell);
    pieces_.objects[pick_noun()] |= cell;
  }
  void replace_word() {
    const Cells cell = random_.pick(pieces_.words());
    pieces_.set_word(cell, pick_word());
  }
  void remove_piece() { remove(random_.pick(pieces_.all_but_walls())); }

  void move_piece() {
    const Cells cell = random_.pick(pieces_.all_but_walls());
    swap(cell, pick_place());
  }
  void nudge_piece() {
    const Cells cell = random_.pick(pieces_.all_but_walls());
    swap(cell, random_.pick(around(cell) & sketch_.floor));
  }

  // Plays a few pushes backwards, which tends to keep the level solvable.
  void pull_pieces() {
    for (int pulls = random_.between(1, 4); pulls > 0; --pulls) pull(pushable());
  }
  void add_obstacle() {
    const Cells cell = pick_place() & ~pieces_.all_but_walls();
    clear(cell);
    pieces_.set_word(cell, pick_word());
    pull(cell);
  }

  void add_sentence() {
    const int noun = pick_noun();
    write(noun, pick_word(), sketch_.floor);
  }
  void move_sentence() {
    const int way = pick_reading_way();
    const Cells words = pieces_.words();
    const Cells verb = random_.pick(pieces_.tiles_of(kIs) & ahead(words, way) & behind(words, way));
    if (!verb) return;
    const int first = pieces_.word_at(behind(verb, way)), last = pieces_.word_at(ahead(verb, way));
    remove(behind(verb, way) | verb | ahead(verb, way));
    write(first, last, sketch_.floor);
  }

  // Puts a second noun beside the subject of a YOU rule, and an object of it on the far side, so
  // that two players can take turns by pushing the pair to and fro.
  void add_switch() {
    const int reading = pick_reading_way();
    const Cells verbs = pieces_.tiles_of(kIs) & behind(pieces_.tiles_of(kYou), reading);
    const Cells subject = random_.pick(pieces_.words() & behind(verbs, reading));
    const int way = (reading + (random_.one_in(2) ? 1 : 3)) % kWays;
    const Cells word = ahead(subject, way) & sketch_.floor,
                gap = behind(subject, way) & sketch_.floor;
    const Cells stand = ahead(word, way) & sketch_.floor,
                partner = behind(gap, way) & sketch_.floor;
    if (!stand || !partner) return;
    const int noun = pick_noun();
    clear(word | gap | partner);
    walls_ &= ~stand;
    pieces_.set_word(word, noun);
    pieces_.objects[noun] = partner;
  }

  void stretch() {
    const Cells through = pick_vacant();
    if (!through) return;
    const Stretch cut(sketch_.floor, through, random_);
    const Cells open = cut.of_floor(sketch_.floor & ~walls_);
    for (Cells* cells : pieces_.sets()) *cells = cut.of_pieces(*cells);
    walls_ = sketch_.floor & ~open;
  }

  // Writes FIRST IS LAST where there are no pieces, with its IS on one of `places`.
  void write(int first, int last, Cells places) {
    const int way = pick_reading_way();
    const Cells free = sketch_.floor & ~pieces_.all_but_walls();
    const Cells verb = random_.pick(places & free & ahead(free, way) & behind(free, way));
    clear(behind(verb, way) | verb | ahead(verb, way));
    pieces_.set_word(behind(verb, way), first);
    pieces_.set_word(verb, kIs);
    pieces_.set_word(ahead(verb, way), last);
  }

  Cells pick_vacant() { return random_.pick(vacant()); }
  int pick_word() { return kWordChoices[random_.below(static_cast<int>(std::size(kWordChoices)))]; }

 private:
  Cells vacant() const { return sketch_.floor & ~walls_ & ~pieces_.all_but_walls(); }
  // Deep in the walls a piece would do nothing.
  Cells pick_place() { return random_.pick(sketch_.floor & around(sketch_.floor & ~walls_)); }
  int pick_noun() { return random_.between(1, kNouns - 1); }
  int pick_reading_way() { return kReadingWays[random_.below(2)]; }

  Cells pushable() const { return pieces_.words() | pieces_.that_are(kPush); }

  // The player steps back, through a wall if need be, and one of `pieces` follows.
  void pull(Cells pieces) {
    pieces_.read_rules();
    const Sketch::Walk walk = sketch_.walk_in(pieces_);
    const int way = random_.below(kWays);
    const Cells room = walk.cells | (walls_ & ~pieces_.all_but_walls());
    const Cells cell = random_.pick(pieces & ahead(walk.cells & ahead(room, way), way));
    if (!cell) return;
    const Cells stand = behind(behind(cell, way), way);
    pieces_.objects[walk.noun] = {};
    swap(cell, behind(cell, way));
    walls_ &= ~stand;
    pieces_.objects[walk.noun] = stand;
  }

  void clear(Cells cells) {
    for (Cells* set : pieces_.sets()) *set &= ~cells;
  }
  // Leaves a gap or a wall.
  void remove(Cells cells) {
    clear(cells);
    if (random_.one_in(2)) walls_ |= cells;
  }
  void swap(Cells one, Cells other) {
    if (!one || !other) return;
    for (Cells* set : pieces_.sets()) {
      if (!(*set & one) != !(*set & other)) *set ^= one | other;
    }
  }

  Sketch& sketch_;
  Pieces& pieces_;
  Cells& walls_;
  Random& random_;
};

// Those written more than once come more often.
constexpr void (Editor::* kChanges[])() = {
    &Editor::open_wall,    &Editor::add_wall,      &Editor::move_wall,    &Editor::add_word,
    &Editor::add_object,   &Editor::replace_word,  &Editor::remove_piece, &Editor::move_piece,
    &Editor::nudge_piece,  &Editor::nudge_piece,   &Editor::pull_pieces,  &Editor::pull_pieces,
    &Editor::add_sentence, &Editor::move_sentence, &Editor::stretch,      &Editor::dig_tunnel,
    &Editor::add_obstacle, &Editor::pull_pieces,   &Editor::add_switch};

// The usual rules in or beside the open cells, and a spare noun.
Sketch fill_room(Cells board, Cells open, Random& random) {
  Sketch sketch{board, {}};
  Pieces& pieces = sketch.start;
  pieces.objects[kWallNoun] = board & ~open;
  Editor editor(sketch, random);
  editor.write(kPlayer, kYou, open);
  editor.write(kGoal, kWin, around(open));
  editor.write(kWallNoun, kStop, ~open);
  pieces.set_word(editor.pick_vacant(), kOther);
  for (const int noun : {kPlayer, kOther, kGoal}) pieces.objects[noun] = editor.pick_vacant();
  editor.pull_pieces();
  return sketch;
}

Cells board_for(int depth) {
  const int side = depth <= 4 ? 5 : depth <= 9 ? 6 : depth <= 15 ? 7 : 8;
  return Rectangle{0, 0, side, side}.cells();
}

// Whether every winning route puts a word of a starting rule, the only one of its kind, in another.
bool must_reuse_a_word(PositionGraph<Pieces>& graph, PositionId id) {
  const Pieces& start = graph[id];
  for (int word = 0; word < kWords; ++word) {
    const Rules uses = rules_with(word);
    if (!(start.rules & uses) || !is_one(start.tiles_of(word))) continue;
    const auto has_no_new_use = [&](const Pieces& now) {
      return !(now.rules & uses & ~start.rules);
    };
    if (!graph.wins_within(id, has_no_new_use)) return true;
  }
  return false;
}

}  // namespace

Designer::Designer(int depth, Demands demands)
    : depth_(depth), demands_(demands), board_(board_for(depth)) {}

ClimbSettings Designer::settings() const {
  ClimbSettings settings = depth_ <= 5 ? ClimbSettings{} : ClimbSettings::with_choices(depth_);
  settings.temperature = 20;
  return settings;
}

Sketch Designer::draw(Random& random) const {
  Sketch sketch = fill_room(board_, draw_patch(board_, 14, random), random);
  if (demands_.change_you) Editor(sketch, random).add_switch();
  return sketch;
}

void Designer::change(Sketch& sketch, Random& random) const {
  Editor editor(sketch, random);
  (editor.*kChanges[random.below(static_cast<int>(std::size(kChanges)))])();
}

bool Designer::tidy(Sketch& sketch) const {
  sketch.start.read_rules();
  Pieces after_waiting = sketch.start;
  return sketch.start.that_are(kYou) && may_start_at(sketch.start) && !after_waiting.settle() &&
         after_waiting.objects == sketch.start.objects;
}

void Designer::place_player(Sketch& sketch, Random& random) {
  const Sketch::Walk walk = sketch.walk_in(sketch.start);
  const Cells empty = walk.cells & ~sketch.start.all_objects();
  if (empty) sketch.start.objects[walk.noun] = random.pick(empty);
}

int Designer::cost(const Sketch& sketch) const {
  return kPointsPerCell *
             std::max(kFreeCells, count(sketch.floor & ~sketch.start.objects[kWallNoun])) +
         kPointsPerPiece * std::max(count(sketch.start.all_but_walls()), free_pieces(depth_));
}

int Designer::unmet(PositionGraph<Pieces>& graph, PositionId start) const {
  const Rules first = graph[start].rules;
  const auto keeps_rules = [&](const Pieces& now) { return (now.rules & first) == first; };
  const auto keeps_you = [&](const Pieces& now) {
    for (int noun = 0; noun < kNouns; ++noun) {
      if ((now.rules ^ first) & rule(noun, kYou) && now.objects[noun]) return false;
    }
    return true;
  };
  return (demands_.break_rule && graph.wins_within(start, keeps_rules)) +
         (demands_.change_you && graph.wins_within(start, keeps_you)) +
         (demands_.reuse_word && !must_reuse_a_word(graph, start));
}

void Designer::strip(const Sketch& sketch, const std::function<bool(Sketch)>& try_instead) const {
  for (bool stripped = true; stripped;) {
    stripped = false;
    for (int way = 0; way < kWays; ++way) {
      for (bool cropped = true; cropped; stripped |= cropped) {
        Sketch simpler = sketch;
        simpler.floor &= behind(sketch.floor, way);
        for (Cells* cells : simpler.start.sets()) *cells &= simpler.floor;
        cropped = try_instead(simpler);
      }
    }
    for (const Cells cell : Each(sketch.start.words())) {
      Sketch simpler = sketch;
      simpler.start.set_word(cell, kNoWord);
      if (try_instead(simpler)) {
        stripped = true;
      } else if (sketch.start.rules & rule(kWallNoun, kStop)) {
        // A word that is only in the way would be a wall in disguise.
        simpler.start.objects[kWallNoun] |= cell;
        stripped |= try_instead(simpler);
      }
    }
    for (int noun = kNouns - 1; noun >= 0; --noun) {
      for (const Cells cell : Each(sketch.start.objects[noun])) {
        Sketch simpler = sketch;
        simpler.start.objects[noun] ^= cell;
        stripped |= try_instead(simpler);
      }
    }
  }
}

}  // namespace puzzlehand::baba::sketching

template class puzzlehand::generate::Climb<puzzlehand::baba::sketching::Designer>;
