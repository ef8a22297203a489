#include "baba/search/state_keys.hpp"

#include "common/bits.hpp"

namespace puzzlehand::baba {
namespace {

// Larger rule sets are left to the engine's cache, which bounds its memory.
constexpr std::size_t kMostRulesKept = 64;

}  // namespace

StateKeys::StateKeys(const Level& level, Engine& engine)
    : level_(level), engine_(engine), cell_bits_(bits_for(level.grid.size())) {}

void StateKeys::write(const State& state, StateKey& key, std::uint32_t label) {
  pack(state, packed_);
  const Suffix suffix{text_of(state.rules), label};
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(&suffix);
  packed_.shape.insert(packed_.shape.end(), bytes, bytes + sizeof(suffix));
  const Shape shape{static_cast<std::uint32_t>(shape_ids_.size()),
                    static_cast<std::uint32_t>(packed_.cells.size())};
  const auto [id, is_new] = shapes_.insert(packed_.shape, shape);
  if (is_new) shape_ids_.push_back(id);

  BitWriter writer(key, 40 + packed_.cells.size() * cell_bits_);
  writer.write_any(shapes_.node(id).number);
  for (const Cell cell : packed_.cells) writer.write(cell, cell_bits_);
  writer.finish();
}

std::uint32_t StateKeys::load(const std::uint8_t* key, State& state) {
  BitReader reader(key);
  const StateId id = shape_ids_[reader.read_any()];
  shapes_.read_key(id, packed_.shape);
  packed_.cells.resize(shapes_.node(id).cell_count);
  for (Cell& cell : packed_.cells) cell = reader.read(cell_bits_);
  Suffix suffix{};
  std::memcpy(&suffix, &packed_.shape[packed_.shape.size() - sizeof(suffix)], sizeof(suffix));

  KnownRules& known = place_for(suffix.text);
  if (known.text != suffix.text) known = {suffix.text, nullptr};
  engine_.unpack(level_, packed_, state, known.rules);
  if (known.rules == nullptr && state.rules->all().size() <= kMostRulesKept)
    known.rules = state.rules;
  return suffix.label;
}

StateId StateKeys::text_of(const std::shared_ptr<const RuleSet>& rules) {
  if (rules != last_.rules) {
    const Text& text = rules->text();
    const KeyView key(reinterpret_cast<const std::uint8_t*>(text.data()),
                      text.size() * sizeof(Name));
    last_ = {texts_.insert(key, 0).first, rules};
  }
  return last_.text;
}

}  // namespace puzzlehand::baba
