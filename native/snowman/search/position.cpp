#include "snowman/search/position.hpp"

#include <algorithm>
#include <utility>

namespace puzzlehand::snowman {
namespace {

constexpr int kWordBits = 32;

class BitWriter {
 public:
  explicit BitWriter(StateKey& key) : key_(key) {}

  void write(std::uint32_t value, int bits) {
    pending_ |= std::uint64_t{value} << count_;
    count_ += bits;
    if (count_ >= kWordBits) flush();
  }
  void flush() {
    if (count_ > 0) key_.push_back(static_cast<std::uint32_t>(pending_));
    pending_ >>= kWordBits;
    count_ -= kWordBits;
  }

 private:
  StateKey& key_;
  std::uint64_t pending_ = 0;
  int count_ = 0;
};

class BitReader {
 public:
  explicit BitReader(const std::uint32_t* words) : words_(words) {}

  std::uint32_t read(int bits) {
    if (count_ < bits) {
      pending_ |= std::uint64_t{*words_++} << count_;
      count_ += kWordBits;
    }
    const auto value = static_cast<std::uint32_t>(pending_ & ((std::uint64_t{1} << bits) - 1));
    pending_ >>= bits;
    count_ -= bits;
    return value;
  }

 private:
  const std::uint32_t* words_;
  std::uint64_t pending_ = 0;
  int count_ = 0;
};

}  // namespace

Position::Position(Board board, Measure measure)
    : board_(std::move(board)),
      measure_(measure),
      balls_(board_.balls()),
      snow_bit_of_(board_.cells.size()),
      steps_to_(board_.cells.size(), kUnreached),
      reached_(board_.cells.size()) {
  const int cell_count = static_cast<int>(board_.cells.size());
  while (cell_count >> cell_bits_) ++cell_bits_;
  for (int cell = 0; cell < cell_count; ++cell) {
    if (board_.cells[cell] == kSnow) {
      snow_bit_of_[cell] = static_cast<int>(snow_cells_.size());
      snow_cells_.push_back(cell);
    }
  }
  snow_bits_.resize((snow_cells_.size() + kWordBits - 1) / kWordBits);
  for (const int cell : snow_cells_) set_snow(cell, true);
}

void Position::write_key(StateKey& key) {
  key = snow_bits_;
  BitWriter writer(key);
  writer.write(measure_ == Measure::kMoves ? board_.player : flood(), cell_bits_);
  for (const Ball ball : balls_) writer.write(ball, cell_bits_ + 2);
  writer.flush();
}

void Position::load(const StateKey& key) {
  for (const Ball ball : balls_) board_.cells[cell_of(ball)] = kGrass;
  for (std::size_t word = 0; word < snow_bits_.size(); ++word) {
    for (int bit = 0; snow_bits_[word] != key[word]; ++bit) {
      if (!((snow_bits_[word] ^ key[word]) >> bit & 1)) continue;
      const int cell = snow_cells_[word * kWordBits + bit];
      const bool snow = key[word] >> bit & 1;
      set_snow(cell, snow);
      board_.cells[cell] = snow ? kSnow : kGrass;
    }
  }
  BitReader reader(key.data() + snow_bits_.size());
  board_.player = static_cast<int>(reader.read(cell_bits_));
  for (Ball& ball : balls_) {
    ball = reader.read(cell_bits_ + 2);
    board_.cells[cell_of(ball)] |= size_of(ball);
  }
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
  last_ = {board_.player, next, beyond, board_.cells[next], board_.cells[beyond]};
  const Press result = press(last_.next_before, last_.beyond_before);
  if (last_.beyond_before == kSnow) set_snow(beyond, false);
  board_.cells[next] = result.next;
  board_.cells[beyond] = result.beyond;
  board_.player = moves_player(result.effect) ? next : push.stand;
  const auto [before, after] = moved_ball();
  replace_ball(before, after);
}

void Position::take_back() {
  const auto [before, after] = moved_ball();
  replace_ball(after, before);
  if (last_.beyond_before == kSnow) set_snow(last_.beyond, true);
  board_.cells[last_.next] = last_.next_before;
  board_.cells[last_.beyond] = last_.beyond_before;
  board_.player = last_.player;
}

std::pair<Ball, Ball> Position::moved_ball() const {
  return {make_ball(last_.next, top_ball(last_.next_before)),
          make_ball(last_.beyond, top_ball(board_.cells[last_.beyond]))};
}

std::string Position::route_through(const std::vector<StateKey>& states) {
  std::string route;
  std::vector<Push> pushes;
  StateKey key;
  Position next = *this;
  for (const StateKey& wanted : states) {
    next.load(wanted);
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
  auto at = std::lower_bound(balls_.begin(), balls_.end(), from);
  for (; at != balls_.begin() && at[-1] > to; --at) *at = at[-1];
  for (; at + 1 != balls_.end() && at[1] < to; ++at) *at = at[1];
  *at = to;
}

}  // namespace puzzlehand::snowman
