#include "common/state_table.hpp"

#include <doctest/doctest.h>

using namespace puzzlehand;

TEST_CASE("the state table keeps keys of any length apart while it grows") {
  const auto key_of = [](std::uint32_t number) { return StateKey(number % 7 + 1, number / 7); };
  StateTable<std::uint32_t> table;
  std::vector<StateId> ids;
  for (std::uint32_t number = 0; number < 100'000; ++number) {
    const auto [id, is_new] = table.insert(key_of(number), number);
    REQUIRE(is_new);
    ids.push_back(id);
  }
  StateKey key;
  for (std::uint32_t number = 0; number < ids.size(); ++number) {
    REQUIRE(table.insert(key_of(number), 0) == std::pair(ids[number], false));
    REQUIRE(table.node(ids[number]) == number);
    table.read_key(ids[number], key);
    REQUIRE(key == key_of(number));
  }
  CHECK(table.size() == ids.size());
  CHECK(table.find({1, 2}) == kNoState);
}

TEST_CASE("a key may be longer than a chunk") {
  StateTable<int> table;
  const StateKey huge(300'000, 5);
  table.insert({1}, 1);
  table.insert(huge, 2);
  table.insert({3}, 3);
  CHECK(table.node(table.find(huge)) == 2);
  CHECK(table.node(table.find({3})) == 3);
  CHECK(table.bytes() > huge.size() * 4);
}
