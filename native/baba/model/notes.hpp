// What a few rare words have to remember between turns. Empty, and free to copy, in other levels.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace puzzlehand::baba {

enum class Topic : std::uint8_t {
  kSpelledNoun,   // About a noun: letters have spelled it, so it is known.
  kCamera,        // The id of the 3D unit that the player steers.
  kCandidate,     // About a unit: its place in the queue for that camera, from 1.
  kOverLimit,     // The Destruction that the level's text ran into as it opened.
  kHolder,        // About a unit: the id of the unit that holds it.
  kFollowed,      // About a unit: the id of the neighbour it last chose to FOLLOW.
  kClock,         // Recorded turns so far, counted only where something can be BACK.
  kBackSince,     // About a unit: the first turn that it began as BACK.
  kFootprint,     // About a unit and a turn: its place and facing before that turn.
  kBirth,         // About a unit and a turn: it was made then, out of what.
  kRidden,        // About a cursor: the id of the linked unit that it rides.
  kLevelProduct,  // About a place in the list of what the level became: that kind, plus 1.
};

// A sorted map in which an absent note reads as 0.
class Notes {
 public:
  using Key = std::uint64_t;
  using Entry = std::pair<Key, std::uint32_t>;

  // The turn comes first, so that history is appended.
  static Key key(Topic topic, std::uint32_t about = 0, std::uint32_t turn = 0) {
    return Key{turn} << 36 | Key{static_cast<std::uint8_t>(topic)} << 32 | about;
  }

  std::uint32_t get(Key key) const {
    const auto place = std::lower_bound(entries_.begin(), entries_.end(), Entry{key, 0});
    return place != entries_.end() && place->first == key ? place->second : 0;
  }

  void set(Key key, std::uint32_t value) {
    auto place = std::lower_bound(entries_.begin(), entries_.end(), Entry{key, 0});
    if (place != entries_.end() && place->first == key) place = entries_.erase(place);
    if (value != 0) entries_.emplace(place, key, value);
  }

  // Whom the timeless notes on a topic are about, in rising order.
  template <typename Visitor>
  void each(Topic topic, Visitor&& visit) const {
    auto place = std::lower_bound(entries_.begin(), entries_.end(), Entry{key(topic), 0});
    for (; place != entries_.end() && place->first >> 32 == key(topic) >> 32; ++place) {
      visit(static_cast<std::uint32_t>(place->first));
    }
  }

  // The same as a list, for a caller that changes those notes.
  std::vector<std::uint32_t> subjects(Topic topic) const {
    std::vector<std::uint32_t> found;
    each(topic, [&](std::uint32_t about) { found.push_back(about); });
    return found;
  }

  void clear() { entries_.clear(); }
  const std::vector<Entry>& entries() const { return entries_; }

 private:
  std::vector<Entry> entries_;
};

}  // namespace puzzlehand::baba
