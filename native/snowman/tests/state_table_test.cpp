#include "common/state_table.hpp"

#include <doctest/doctest.h>

using namespace puzzlehand;

TEST_CASE("the state table keeps keys of any length apart while it grows") {
  const auto key_of = [](std::uint32_t number) {
    StateKey key(number % 300, 0);
    for (std::uint32_t rest = number / 300 + 1; rest > 0; rest /= 200) key.push_back(rest % 200);
    key.push_back(number % 300 / 100);
    key.push_back(number % 100);
    return key;
  };
  StateTable<std::uint32_t> table;
  std::vector<StateId> ids;
  for (std::uint32_t number = 0; number < 30'000; ++number) {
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
  CHECK(table.find(StateKey{1, 2}) == kNoState);
}

TEST_CASE("a key may be longer than a chunk") {
  StateTable<int> table;
  const StateKey huge(300'000, 5);
  table.insert(StateKey{1}, 1);
  table.insert(huge, 2);
  table.insert(StateKey{3}, 3);
  CHECK(table.node(table.find(huge)) == 2);
  CHECK(table.node(table.find(StateKey{3})) == 3);
  CHECK(table.bytes() > huge.size());
}
