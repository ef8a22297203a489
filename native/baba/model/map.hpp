// What a map adds to a level: links and statuses on its units, and a view from outside.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "baba/model/grid.hpp"
#include "baba/model/names.hpp"

namespace puzzlehand::baba {

enum class Status : std::uint8_t { kUnseen, kLocked, kOpen, kCompleted };

// An ordinary unit has no link, and the status kUnseen.
struct MapTag {
  std::uint16_t link = 0;  // The level that it leads to, numbered from 1 by whoever loads it.
  Status status = Status::kUnseen;

  unsigned packed() const { return unsigned{link} << 2 | static_cast<unsigned>(status); }
  static MapTag unpacked(unsigned bits) {
    return {static_cast<std::uint16_t>(bits >> 2), static_cast<Status>(bits & 3)};
  }
};

// An icon that the player has yet to find is on the board, but invisible.
constexpr bool is_unseen_icon(Kind kind, MapTag tag) {
  return kind == object_kind(kLevel) && tag.link != 0 && tag.status == Status::kUnseen;
}

// What stood around the level's icon when it was entered.
struct Surroundings {
  // The cells are the four sides, in the order of the directions, the four corners, and its own.
  static constexpr std::size_t kOwnCell = 8;
  // An empty cell, or a noun that the level has no word for.
  static constexpr Name kStranger = kNoName - 1;

  Direction facing = kRight;
  std::array<std::vector<Name>, kOwnCell + 1> nouns;
};

}  // namespace puzzlehand::baba
