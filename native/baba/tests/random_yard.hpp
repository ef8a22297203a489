#pragma once

#include <unordered_set>

#include "baba/tests/random_levels.hpp"

namespace puzzlehand::baba::testing {

// Small levels on which the shortcuts mostly apply: one player, a few things, and words that lie in
// sentences or loose. Every other one draws on all words, which should switch shortcuts off.
class RandomYard {
 public:
  explicit RandomYard(unsigned seed) : random_(seed), is_odd_(seed % 2 == 0) {
    spec_ = empty_room(kWidth, kHeight);
    spec_.given = {split("baba is you"), split("bat is stop")};
    if (below(2) == 0) {
      spec_.given.pop_back();
      write(below(4) == 0 ? "bat and box is stop" : "bat is stop", 1, 1, false);
    }
    for (unsigned count = below(3); count > 0; --count) spec_.given.push_back(split(sentence()));
    if (below(2) == 0) write(sentence(), 1 + below(2), 1 + below(kHeight), false);
    if (below(3) == 0) write(sentence(), 1 + below(kWidth), 1, true);
    const std::string subject = pick("baba baba box");
    switch (below(4)) {
      case 0:
        spec_.given.push_back(split("box is win"));
        break;
      case 1:
        write(subject + " is win", 1 + below(3), 2 + below(kHeight - 1), false);
        break;
      case 2:
        write(subject + " is", 1 + below(3), 2 + below(kHeight - 1), false);
        scatter("text_win");
        break;
      default:
        for (const std::string& word : split(subject + " is win")) scatter("text_" + word);
    }
    scatter("baba");
    for (unsigned count = 1 + below(2); count > 0; --count) scatter("box");
    for (unsigned count = below(5); count > 0; --count) scatter("bat");
    if (below(3) == 0) scatter("text_" + (below(2) == 0 ? property() : pick("is and not box bat")));
    if (is_odd_ && below(3) == 0) scatter("text_" + word_between(kHas, kCursor));
    if (is_odd_ && below(12) == 0) write("ba t", 1 + below(kWidth), 1 + below(kHeight), false);
    drop_unused_words();
  }

  const LevelSpec& spec() const { return spec_; }
  unsigned below(std::size_t bound) { return static_cast<unsigned>(random_() % bound); }

 private:
  static constexpr int kWidth = 5, kHeight = 5;

  std::string pick(const std::string& words) {
    const std::vector<std::string> choices = split(words);
    return choices[below(choices.size())];
  }

  std::string word_between(Name first, Name end) {
    return spec_.words[first + below(end - first)].spelling;
  }

  std::string property() {
    if (!is_odd_ || below(2) == 0) {
      return pick("push push push stop sink defeat hot melt open shut weak float you safe more");
    }
    return below(3) == 0 ? pick("fall fallleft hold pull word group") : word_between(0, kHas);
  }

  std::string noun() {
    if (!is_odd_ || below(5) > 0) return pick("baba box box bat");
    return below(3) == 0 ? "not " + pick("baba box bat") : pick("text text all empty level group");
  }

  std::string sentence() {
    std::string text = noun();
    if (is_odd_ && below(8) == 0) text = word_between(kLonely, kOn) + " " + text;
    if (is_odd_ && below(4) == 0) {
      const std::string infix = below(3) == 0 ? "on" : word_between(kOn, kNot);
      text += (below(4) == 0 ? " not " : " ") + infix + " ";
      text += infix == "feeling" ? word_between(0, kHas) : noun();
    }
    if (below(4) == 0) {
      text += " " + (is_odd_ ? word_between(kHas, kLonely) : pick("is has make"));
      return text + " " + noun();
    }
    text += is_odd_ && below(10) == 0 ? " is not " : " is ";
    return text + property();
  }

  // As the package does. Merely knowing BACK or HOLD changes how a level is searched.
  void drop_unused_words() {
    std::unordered_set<std::string> used{"text_text", "text_empty", "text_level", "text_bat"};
    for (const Placement& unit : spec_.units) used.insert({unit.name, "text_" + unit.name});
    for (const auto& sentence : spec_.given) {
      for (const std::string& word : sentence) used.insert("text_" + word);
    }
    const auto is_unused = [&](const WordSpec& word) {
      return !used.count("text_" + word.spelling);
    };
    spec_.words.erase(std::remove_if(spec_.words.begin(), spec_.words.end(), is_unused),
                      spec_.words.end());
  }

  void write(const std::string& text, unsigned x, unsigned y, bool down) {
    for (const std::string& word : split(text)) {
      if (x <= kWidth && y <= kHeight) place("text_" + word, x, y);
      ++(down ? y : x);
    }
  }

  // Mostly onto a free cell.
  void scatter(const std::string& name) {
    for (int attempt = 0;; ++attempt) {
      const unsigned x = 1 + below(kWidth), y = 1 + below(kHeight);
      if (attempt == 4 || taken_.count(x * 8 + y) == 0) return place(name, x, y);
    }
  }

  void place(const std::string& name, unsigned x, unsigned y) {
    taken_.insert(x * 8 + y);
    spec_.units.push_back({name, int(x), int(y), static_cast<int>(below(4))});
  }

  std::mt19937 random_;
  bool is_odd_;
  LevelSpec spec_;
  std::unordered_set<unsigned> taken_;
};

}  // namespace puzzlehand::baba::testing
