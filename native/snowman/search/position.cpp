#include "snowman/search/position.hpp"

#include <algorithm>
#include <utility>

#include "common/bits.hpp"

namespace puzzlehand::snowman {
namespace {

constexpr int kWordBits = 32;

}  // namespace

Position::Position(Board board, Measure measure)
    : board_(std::move(board)),
      measure_(measure),
      balls_(board_.balls()),
      floor_index_(board_.cells.size()),
      snow_bit_of_(board_.cells.size()),
      steps_to_(board_.cells.size(), kUnreached),
      reached_(board_.cells.size()) {
  const int cell_count = static_cast<int>(board_.cells.size());
  for (int cell = 0; cell < cell_count; ++cell) {
    if (board_.cells[cell] != kWall || cell == board_.player) {
      floor_index_[cell] = static_cast<std::uint32_t>(floor_cells_.size());
      floor_cells_.push_back(cell);
    }
    if (board_.cells[cell] == kSnow) {
      snow_bit_of_[cell] = static_cast<int>(snow_cells_.size());
      snow_cells_.push_back(cell);
    }
  }
  cell_bits_ = bits_for(floor_cells_.size());
  for (const Ball ball : balls_) ++size_counts_[ball & 3];
  snow_bits_.resize((snow_cells_.size() + kWordBits - 1) / kWordBits);
  for (const int cell : snow_cells_) set_snow(cell, true);
}

void Position::write_key(StateKey& key) {
  BitWriter writer(key, snow_cells_.size() + (balls_.size() + 1) * (cell_bits_ + 2));
  for (std::size_t word = 0; word < snow_bits_.size(); ++word) {
    writer.write(snow_bits_[word], snow_bits_in(word));
  }
  writer.write(floor_index_[measure_ == Measure::kMoves ? board_.player : flood()], cell_bits_);
  for (const Ball ball : balls_) writer.write(code_of(ball), cell_bits_ + 2);
  writer.finish();
}

void Position::load(const std::uint8_t* key) {
  BitReader reader(key);
  for (const Ball ball : balls_) board_.cells[cell_of(ball)] = kGrass;
  for (std::size_t word = 0; word < snow_bits_.size(); ++word) {
    const std::uint32_t wanted = reader.read(snow_bits_in(word));
    while (snow_bits_[word] != wanted) {
      const unsigned bit = lowest_set_bit(snow_bits_[word] ^ wanted);
      const int cell = snow_cells_[word * kWordBits + bit];
      const bool snow = wanted >> bit & 1;
      set_snow(cell, snow);
      board_.cells[cell] = snow ? kSnow : kGrass;
    }
  }
  board_.player = floor_cells_[reader.read(cell_bits_)];
  size_counts_ = {};
  for (Ball& ball : balls_) {
    const std::uint32_t code = reader.read(cell_bits_ + 2);
    ball = static_cast<Ball>(floor_cells_[code >> 2]) << 2 | (code & 3);
    board_.cells[cell_of(ball)] |= size_of(ball);
    ++size_counts_[ball & 3];
  }
}

std::uint64_t Position::ball_code() const {
  if (balls_.size() * (cell_bits_ + 2) > 63) return 0;
  std::uint64_t code = 1;
  for (const Ball ball : balls_) code = code << (cell_bits_ + 2) | code_of(ball);
  return code;
}

int Position::snow_bits_in(std::size_t word) const {
  return static_cast<int>(std::min<std::size_t>(kWordBits, snow_cells_.size() - word * kWordBits));
}

void Position::list_pushes(std::vector<Push>& pushes) {
  flood();
  pushes.clear();
  for (const Ball ball : balls_) {
    const int cell = cell_of(ball);
    if (size_of(ball) != top_ball(board_.cells[cell])) continue;
    for (int direction = 0; direction < kDirections; ++direction) {
      const int offset = board_.offset(direction);
      const int walk = steps_to_[cell - offset];
      if (walk == kUnreached) continue;
      if (is_blocked(press(board_.cells[cell], board_.cells[cell + offset]).effect)) continue;
      pushes.push_back({cell - offset, direction, walk});
    }
  }
}

void Position::make(const Push& push) {
  const int next = push.stand + board_.offset(push.direction);
  const int beyond = next + board_.offset(push.direction);
  last_ = {board_.player, next, beyond, board_.cells[next], board_.cells[beyond], {}};
  const Press result = press(last_.next_before, last_.beyond_before);
  if (last_.beyond_before == kSnow) set_snow(beyond, false);
  board_.cells[next] = result.next;
  board_.cells[beyond] = result.beyond;
  board_.player = moves_player(result.effect) ? next : push.stand;
  last_.ball = {make_ball(next, top_ball(last_.next_before)),
                make_ball(beyond, top_ball(result.beyond))};
  replace_ball(last_.ball.first, last_.ball.second);
}

void Position::take_back() {
  replace_ball(last_.ball.second, last_.ball.first);
  if (last_.beyond_before == kSnow) set_snow(last_.beyond, true);
  board_.cells[last_.next] = last_.next_before;
  board_.cells[last_.beyond] = last_.beyond_before;
  board_.player = last_.player;
}

std::string Position::route_through(const std::vector<StateKey>& states) {
  std::string route;
  std::vector<Push> pushes;
  StateKey key;
  Position next = *this;
  for (const StateKey& wanted : states) {
    next.load(wanted.data());
    list_pushes(pushes);
    const Push push = *std::find_if(pushes.begin(), pushes.end(), [&](const Push& candidate) {
      make(candidate);
      const bool same_balls = balls_ == next.balls_;
      if (same_balls) write_key(key);
      take_back();
      return same_balls && key == wanted;
    });
    flood();
    route += walk_to(push.stand) + kDirectionLetters[push.direction];
    make(push);
  }
  return route;
}

int Position::flood() {
  for (std::size_t i = 0; i < reached_count_; ++i) steps_to_[reached_[i]] = kUnreached;
  const int offsets[] = {board_.offset(0), board_.offset(1), board_.offset(2), board_.offset(3)};
  int first = reached_[0] = board_.player;
  steps_to_[first] = 0;
  std::size_t count = 1;
  for (std::size_t i = 0; i < count; ++i) {
    const int cell = reached_[i];
    first = std::min(first, cell);
    for (const int offset : offsets) {
      if (steps_to_[cell + offset] != kUnreached || !is_walkable(board_.cells[cell + offset])) {
        continue;
      }
      steps_to_[cell + offset] = steps_to_[cell] + 1;
      reached_[count++] = cell + offset;
    }
  }
  reached_count_ = count;
  // A player who starts in an entrance cannot walk back into it, so that state stands alone.
  return board_.cells[board_.player] == kWall ? board_.player : first;
}

std::string Position::walk_to(int cell) const {
  std::string letters(steps_to_[cell], ' ');
  for (int steps = steps_to_[cell] - 1; steps >= 0; --steps) {
    int direction = 0;
    while (steps_to_[cell - board_.offset(direction)] != steps) ++direction;
    letters[steps] = kDirectionLetters[direction];
    cell -= board_.offset(direction);
  }
  return letters;
}

void Position::set_snow(int cell, bool snow) {
  const int bit = snow_bit_of_[cell];
  snow_bits_[bit / kWordBits] ^= std::uint32_t{1} << bit % kWordBits;
  snow_hash_ ^= mix(cell);
  snow_count_ += snow ? 1 : -1;
}

void Position::replace_ball(Ball from, Ball to) {
  --size_counts_[from & 3];
  ++size_counts_[to & 3];
  auto at = balls_.begin();
  while (*at != from) ++at;
  for (; at != balls_.begin() && at[-1] > to; --at) *at = at[-1];
  for (; at + 1 != balls_.end() && at[1] < to; ++at) *at = at[1];
  *at = to;
}

}  // namespace puzzlehand::snowman
