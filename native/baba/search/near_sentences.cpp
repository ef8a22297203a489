#include "baba/search/near_sentences.hpp"

#include <algorithm>
#include <cstdlib>

namespace puzzlehand::baba {
namespace {

constexpr int kNever = 10'000;
// The work grows with the cube of this.
constexpr std::size_t kMaxTilesInRole = 24;

// Bringing two tiles, and then a third, to one coordinate. A tile that is not loose stays put.
class Gathering {
 public:
  Gathering(int one, bool one_is_loose, int other, bool other_is_loose)
      : is_loose_(one_is_loose && other_is_loose),
        low_(is_loose_ ? std::min(one, other) : (one_is_loose ? other : one)),
        high_(is_loose_ ? std::max(one, other) : low_),
        pushes_(std::abs(one - other) * (one_is_loose || other_is_loose ? 1 : kNever)) {}

  bool is_possible() const { return pushes_ < kNever; }
  int pushes_with(int third, bool third_is_loose) const {
    const int gap = std::max({low_ - third, third - high_, 0});
    return pushes_ + gap * (third_is_loose ? 1 : (is_loose_ ? 2 : kNever));
  }

 private:
  bool is_loose_;
  int low_, high_;  // The two meet anywhere between these at the same cost.
  int pushes_;
};

}  // namespace

NearSentences::NearSentences(const Level& level)
    : level_(level), points_(level.grid.size()), loose_(level.start().board.slots() + 1U) {
  for (const Cell cell : level.grid.inside()) {
    points_[cell] = {level.grid.x(cell), level.grid.y(cell)};
  }
}

const std::vector<NearSentence>& NearSentences::advanced(const State& parent, const State& child) {
  found_.clear();
  if (!gather_tiles(parent.board, child.board)) return found_;
  for (const Tile& verb : verbs_) {
    for (const Tile& object : objects_) {
      if (verb.word != kIs && !level_.vocabulary.is_noun(object.word)) continue;
      const auto& subjects = verb.has_moved || object.has_moved ? subjects_ : moved_subjects_;
      if (subjects.empty()) continue;
      for (std::size_t along = 0; along < 2; ++along) add_sentences(verb, object, subjects, along);
    }
  }
  return found_;
}

// Returns whether any has moved.
bool NearSentences::gather_tiles(const Board& before, const Board& board) {
  const auto old_cell = [&](Slot slot) {
    return (slot < before.slots() ? before : board)[slot].cell;
  };
  const auto has_moved = [&](Slot slot) { return old_cell(slot) != board[slot].cell; };
  if (!board.any(Board::kAltered, Board::kWords, has_moved)) return false;

  for (auto* role : {&subjects_, &moved_subjects_, &verbs_, &objects_}) role->clear();
  board.each(Board::kWords, [&](Slot slot) {
    const Point now = points_[board[slot].cell], then = points_[old_cell(slot)];
    auto& loose = loose_[std::min(slot, board.first_slots())];
    for (std::size_t axis = 0; axis < 2; ++axis) loose[axis] |= now[axis] != then[axis];
    const Tile tile{slot, name_of(board[slot].kind), now, then, loose, has_moved(slot)};
    const auto cast_as = [&](std::vector<Tile>& role) {
      if (role.size() < kMaxTilesInRole) role.push_back(tile);
    };
    const WordType type = level_.vocabulary[tile.word].type;
    if (type == WordType::kVerb) cast_as(verbs_);
    if (type == WordType::kProperty) cast_as(objects_);
    if (!level_.vocabulary.is_noun(tile.word)) return;
    cast_as(objects_);
    if (!level_.vocabulary.is_ordinary_noun(tile.word) || !board.none(Board::row(tile.word))) {
      cast_as(subjects_);
      if (tile.has_moved) cast_as(moved_subjects_);
    }
  });
  return true;
}

// `along` is the axis that the sentence would read along.
void NearSentences::add_sentences(const Tile& verb, const Tile& object,
                                  const std::vector<Tile>& subjects, std::size_t along) {
  const std::size_t across = 1 - along;
  const auto meeting = [&](Point Tile::* when, std::size_t axis) {
    return Gathering((verb.*when)[axis], verb.is_loose[axis],
                     (object.*when)[axis] - (axis == along), object.is_loose[axis]);
  };
  const std::array now{meeting(&Tile::now, along), meeting(&Tile::now, across)};
  if (!now[0].is_possible() || !now[1].is_possible()) return;
  const std::array before{meeting(&Tile::before, along), meeting(&Tile::before, across)};
  for (const Tile& subject : subjects) {
    const auto pushes_from = [&](const std::array<Gathering, 2>& pair, Point point) {
      return pair[0].pushes_with(point[along] + 1, subject.is_loose[along]) +
             pair[1].pushes_with(point[across], subject.is_loose[across]);
    };
    const int pushes = pushes_from(now, subject.now);
    if (pushes >= std::min(kNever, pushes_from(before, subject.before))) continue;
    if (subject.slot == object.slot) continue;
    const std::uint64_t slots = std::uint64_t{subject.slot} << 32 | std::uint64_t{verb.slot} << 16;
    found_.push_back({(slots | object.slot) * 2 + along, object.word, pushes});
  }
}

}  // namespace puzzlehand::baba
