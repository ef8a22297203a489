// Small crowded levels that use every word, sensibly or not.
#pragma once

#include <random>
#include <sstream>

#include "baba/model/level.hpp"

namespace puzzlehand::baba::testing {

inline std::vector<std::string> split(const std::string& text) {
  std::vector<std::string> words;
  std::istringstream stream(text);
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

// An empty room whose table has the built-in words, a few objects and some letters.
inline LevelSpec empty_room(int width, int height) {
  LevelSpec spec;
  spec.width = width + 2;
  spec.height = height + 2;
  spec.objects = split("baba box bat");
  const Vocabulary built_in({}, {});
  for (Name name = 0; name < kBuiltInNames; ++name) {
    WordSpec word{built_in[name].spelling, static_cast<int>(built_in[name].type), {0}, {}};
    if (name == kIs || name == kWrite) word.argument_types = {0, 2};
    if (name == kFeeling) word.argument_types = {2};
    if (name == kFacing) word.extra_arguments = split("right up left down");
    spec.words.push_back(word);
  }
  for (const std::string& noun : spec.objects) spec.words.push_back({noun, 0, {0}, {}});
  for (const std::string& letter : split("a b t ba")) spec.words.push_back({letter, 5, {0}, {}});
  return spec;
}

class RandomLevels {
 public:
  // OFTEN and SELDOM draw a number whenever they are tested, so they show how often that is.
  RandomLevels(unsigned seed, bool with_lucky_words) : random_(seed), lucky_(with_lucky_words) {}

  unsigned below(std::size_t bound) { return static_cast<unsigned>(random_() % bound); }
  Input input() { return static_cast<Input>(below(6) > 0 ? below(5) : below(kInputCount)); }

  LevelSpec next() {
    spec_ = empty_room(kWidth, kHeight);
    spec_.given = {split("baba is you")};
    for (int y = 1; y < kHeight - 2; ++y) {
      int x = 1 + static_cast<int>(below(2));
      for (const std::string& word : split(sentence())) {
        if (x <= kWidth) place("text_" + word, x++, y);
      }
    }
    for (int count = 0; count < 16; ++count) scatter(spec_.objects[below(3)]);
    for (int count = 0; count < 4; ++count) scatter("text_" + word_between(0, kBuiltInNames));
    if (below(4) == 0) make_map();
    // Words that remember the past change how states are stored, so half of the levels lack them.
    if (below(2) == 0) {
      for (const Name word : {kFollow, kBack, k3d}) spec_.words[word].type = -1;
    }
    return spec_;
  }

 private:
  static constexpr int kWidth = 8, kHeight = 9;

  void place(const std::string& name, int x, int y) {
    spec_.units.push_back({name, x, y, static_cast<int>(below(4))});
  }

  void make_map() {
    spec_.given.push_back(split(spec_.objects[below(3)] + " is select"));
    for (int count = 0; count < 3; ++count) scatter("level");
    for (Placement& unit : spec_.units) {
      unit.link = static_cast<int>(below(3));
      unit.status = static_cast<int>(below(4));
    }
    for (int cell = 0; cell < 9; ++cell) spec_.around.push_back({spec_.objects[below(3)]});
  }

  // The border is included.
  void scatter(const std::string& name) {
    place(name, static_cast<int>(below(kWidth + 2)), kHeight + 1 - static_cast<int>(below(6)));
  }

  std::string word_between(Name first, Name end) {
    const unsigned name = first + below(end - first);
    return !lucky_ && (name == kOften || name == kSeldom) ? "lonely" : spec_.words[name].spelling;
  }

  std::string noun() {
    const std::string negation = below(10) == 0 ? "not " : "";
    if (below(20) == 0) return negation + "ba t";
    return negation + (below(4) == 0 ? word_between(kText, kImage) : spec_.objects[below(3)]);
  }

  std::string sentence() {
    std::string text = below(8) == 0 ? word_between(kLonely, kOn) + " " + noun() : noun();
    if (below(4) == 0) {
      const std::string infix = word_between(kOn, kNot);
      text += " " + infix + " " + (infix == "feeling" ? word_between(0, kHas) : noun());
    }
    if (below(4) == 0) return text + " " + word_between(kHas, kLonely) + " " + noun();
    return text + (below(10) == 0 ? " is not " : " is ") + word_between(0, kHas) + " and " +
           word_between(0, kFaceRight);
  }

  std::mt19937 random_;
  bool lucky_;
  LevelSpec spec_;
};

}  // namespace puzzlehand::baba::testing
