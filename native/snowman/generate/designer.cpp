#include "snowman/generate/designer.hpp"

#include <iterator>

#include "common/generate/shapes.hpp"

namespace puzzlehand::snowman::sketching {
namespace {

constexpr int kPointsPerCell = 30;
// More than a snowman adds just by being there.
constexpr int kPointsPerSnowman = 250;
// Which ball to grow on which snow is a choice whose cost shows late.
constexpr int kPointsPerGrowth = 40, kMostGrowthsRewarded = 4;
constexpr int kMostSnow = 9;

constexpr bool is_first_lesson(int depth) { return depth <= 5; }
// So deep, only rooms that grow from a passage are found in good time.
constexpr bool is_passage(int depth) { return depth > 30; }

// One change to a sketch. Each may leave it unplayable.
class Editor {
 public:
  Editor(Sketch& sketch, Cells board, Random& random)
      : floor_(sketch.floor), pieces_(sketch.start), board_(board), random_(random) {}

  void open_wall() { floor_ |= pick_wall_beside(floor_); }
  void add_wall() { floor_ ^= pick_vacant(); }
  void move_wall() { open_wall(), add_wall(); }
  void dig_tunnel() {
    Cells cell = random_.pick(floor_);
    for (int length = random_.between(2, 4); length > 0; --length) {
      cell = pick_wall_beside(cell);
      floor_ |= cell;
    }
  }

  void toggle_snow() { pieces_.snow ^= pick_vacant(); }
  void move_snow() {
    pieces_.snow ^= random_.pick(pieces_.snow);
    pieces_.snow |= pick_vacant();
  }

  void move_player() { pieces_.player = pick_vacant(); }
  void move_ball() { throw_ball(random_.pick(pieces_.balls()), floor_ & ~pieces_.player); }
  void nudge_ball() {
    const Cells ball = random_.pick(pieces_.balls());
    throw_ball(ball, around(ball) & floor_);
  }

  void swap_piles() {
    const Cells one = random_.pick(pieces_.balls()), other = random_.pick(pieces_.balls());
    const Cell held = pieces_.at(one);
    pieces_.set(one, pieces_.at(other));
    pieces_.set(other, held);
  }

  // Snow comes or goes with the need for it.
  void resize_ball() {
    const Cells cell = random_.pick(pieces_.balls());
    const Cell held = pieces_.at(cell), size = static_cast<Cell>(1 << random_.below(3));
    if (held & size) return;
    pieces_.set(cell, held ^ top_ball(held) ^ size);
    if (size < top_ball(held)) {
      pieces_.snow |= pick_vacant();
    } else {
      pieces_.snow ^= random_.pick(pieces_.snow);
    }
  }

  // Plays a few pushes backwards, which tends to keep the room solvable.
  void pull_balls() {
    for (int pulls = random_.between(1, 4); pulls > 0; --pulls) {
      const int way = random_.below(kWays);
      const Cells reach = flood(pieces_.player, floor_ & ~pieces_.balls());
      const Cells landings = ahead(reach, way) & floor_ & ~pieces_.snow;
      if (const Cells ball = random_.pick(pieces_.balls() & ahead(landings, way))) {
        throw_ball(ball, behind(ball, way));
        pieces_.player = behind(behind(ball, way), way);
      }
    }
  }

  // Its base takes the place of a wall, where it is least in the way.
  void add_snowman() {
    const Cells base = pick_wall_beside(floor_);
    if (!base) return;
    floor_ |= base;
    pieces_.set(base, kSnowman);
    for (int loose = random_.one_in(4) ? 1 : 2; loose > 0; --loose) {
      throw_ball(base, random_.one_in(4) ? around(base) & floor_ : vacant());
    }
  }

  void stretch() {
    const Stretch cut(board_, random_.pick(floor_), random_);
    Pieces after = pieces_;
    for (Cells* cells : after.sets()) *cells = cut.of_pieces(*cells);
    if (after.ball_count() != pieces_.ball_count()) return;
    pieces_ = after;
    floor_ = cut.of_floor(floor_);
  }

  // Makes room to grow on one side.
  void slide() {
    const int way = random_.below(kWays);
    if (floor_ & ~behind(board_, way)) return;
    floor_ = ahead(floor_, way);
    for (Cells* cells : pieces_.sets()) *cells = ahead(*cells, way);
  }

 private:
  Cells vacant() const { return floor_ & ~pieces_.balls() & ~pieces_.player; }
  Cells pick_vacant() { return random_.pick(vacant()); }
  Cells pick_wall_beside(Cells cells) { return random_.pick(around(cells) & board_ & ~floor_); }

  // Moves the top ball of a pile to one of `targets`.
  void throw_ball(Cells from, Cells targets) {
    const Cells to = random_.pick(targets);
    const Cell ball = top_ball(pieces_.at(from));
    if (!to || pieces_.at(to) & ball) return;
    pieces_.set(from, pieces_.at(from) ^ ball);
    pieces_.set(to, pile(pieces_.at(to)) | ball);
  }

  Cells& floor_;
  Pieces& pieces_;
  Cells board_;
  Random& random_;
};

// Those written twice come twice as often.
constexpr void (Editor::* kChanges[])() = {
    &Editor::open_wall,   &Editor::add_wall,    &Editor::move_wall,   &Editor::dig_tunnel,
    &Editor::toggle_snow, &Editor::move_snow,   &Editor::move_player, &Editor::move_ball,
    &Editor::nudge_ball,  &Editor::nudge_ball,  &Editor::swap_piles,  &Editor::resize_ball,
    &Editor::pull_balls,  &Editor::add_snowman, &Editor::add_snowman, &Editor::stretch,
    &Editor::stretch,     &Editor::slide};

Cells board_for(int depth) {
  if (is_passage(depth)) return kWholeBoard;
  if (depth <= 3) return Rectangle{0, 0, 5, 5}.cells();
  return Rectangle{0, 0, depth < 20 ? 6 : 7, 6}.cells();
}

int snowmen_for(int depth) {
  if (is_passage(depth)) return 3;
  return is_first_lesson(depth) ? 1 : depth < 12 ? 2 : depth < 16 ? 3 : 4;
}

}  // namespace

Designer::Designer(int depth)
    : depth_(depth),
      board_(board_for(depth)),
      first_snowmen_(snowmen_for(depth)),
      most_snowmen_(depth < 20 ? first_snowmen_ : 6) {}

ClimbSettings Designer::settings() const {
  if (is_first_lesson(depth_)) return {};
  if (!is_passage(depth_)) return ClimbSettings::with_choices(depth_);
  // Few passages lead anywhere, so many are tried.
  ClimbSettings settings;
  settings.candidates = 64;
  settings.temperature = 33;
  return settings;
}

Sketch Designer::draw(Random& random) const {
  const int snowmen = first_snowmen_, size = 10 + 3 * snowmen;
  Sketch sketch;
  sketch.floor = (is_passage(depth_) ? draw_passage : draw_patch)(board_, size, random);
  Pieces& pieces = sketch.start;
  for (int built = 0; built < snowmen; ++built) {
    pieces.set(random.pick(sketch.floor & ~pieces.balls()), kSnowman);
  }
  Editor editor(sketch, board_, random);
  for (int nudges = 0; nudges < 2 * snowmen; ++nudges) editor.nudge_ball();
  editor.move_player();
  if (snowmen == 1) editor.resize_ball(), editor.pull_balls();
  return sketch;
}

void Designer::change(Sketch& sketch, Random& random) const {
  Editor editor(sketch, board_, random);
  (editor.*kChanges[random.below(static_cast<int>(std::size(kChanges)))])();
  Pieces& pieces = sketch.start;
  if (!(pieces.player & ~pieces.balls())) editor.move_player();
}

bool Designer::tidy(Sketch& sketch) const {
  Pieces& pieces = sketch.start;
  sketch.floor = flood(pieces.player & sketch.floor, sketch.floor);
  pieces.snow &= sketch.floor;
  return pieces.balls() && !(pieces.balls() & ~sketch.floor) && may_start_at(pieces) &&
         pieces.ball_count() <= 3 * most_snowmen_ && count(pieces.snow) <= kMostSnow &&
         !pieces.has_wrong_sizes();
}

void Designer::place_player(Sketch& sketch, Random& random) {
  sketch.start.player = random.pick(sketch.start.player);
}

int Designer::cost(const Sketch& sketch) const {
  const Pieces& pieces = sketch.start;
  const int growths = std::min(count(pieces.small) - count(pieces.large), kMostGrowthsRewarded);
  const int free_cells = is_passage(depth_) ? 22 : 30;
  return kPointsPerCell * std::max(count(sketch.floor), free_cells) +
         kPointsPerSnowman * std::max(pieces.ball_count() / 3, first_snowmen_) -
         (is_passage(depth_) ? 0 : kPointsPerGrowth * growths);
}

void Designer::strip(const Sketch& sketch, const std::function<bool(Sketch)>& try_instead) const {
  // Stripped, the shallowest rooms would nearly all be the same few.
  if (is_first_lesson(depth_)) return;
  const auto try_toggling = [&](Cells floor, Cells snow) {
    Sketch simpler = sketch;
    simpler.floor ^= floor;
    simpler.start.snow ^= snow;
    return try_instead(simpler);
  };
  for (int way = 0; way < kWays; ++way) {
    for (bool cropped = true; cropped;) {
      const Cells box = Rectangle::round(sketch.floor).cells();
      cropped = try_toggling(sketch.floor & ~behind(box, way), {});
    }
  }
  const Cells box = Rectangle::round(sketch.floor).cells();
  for (bool stripped = true; stripped;) {
    stripped = false;
    for (const Cells cell : Each(sketch.start.snow)) stripped |= try_toggling({}, cell);
    for (const Cells cell : Each(box & ~sketch.floor)) {
      if (cell & around(sketch.floor)) stripped |= try_toggling(cell, {});
    }
  }
}

}  // namespace puzzlehand::snowman::sketching

template class puzzlehand::generate::Climb<puzzlehand::snowman::sketching::Designer>;
