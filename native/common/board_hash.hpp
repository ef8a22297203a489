// The board hash that journals store. Its Python twin, for boards read from a running game, is
// puzzlehand/core/hashing.py. Stored runs depend on these values: never change them.
#pragma once

#include <cstdint>
#include <string_view>

namespace puzzlehand {

// The splitmix64 finaliser.
constexpr std::uint64_t mix(std::uint64_t value) {
  value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9ULL;
  value = (value ^ (value >> 27)) * 0x94D049BB133111EBULL;
  return value ^ (value >> 31);
}

// FNV-1a over the name's UTF-8 bytes.
constexpr std::uint64_t name_hash(std::string_view name) {
  std::uint64_t hash = 0xCBF29CE484222325ULL;
  for (const char letter : name) {
    hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3ULL;
  }
  return hash;
}

// A board's hash is the wrapping sum of this over its units.
constexpr std::uint64_t unit_hash(std::uint64_t hashed_name, std::uint64_t x, std::uint64_t y,
                                  std::uint64_t facing) {
  return mix(hashed_name ^ (x | y << 16 | facing << 32));
}

}  // namespace puzzlehand
