// How levels are drawn, changed and stripped. See common/generate/climb.hpp.
#pragma once

#include <functional>

#include "baba/generate/sketch.hpp"
#include "common/generate/climb.hpp"

namespace puzzlehand::baba::sketching {

// What every winning route must do.
struct Demands {
  bool break_rule = false;  // One that holds at the start.
  bool change_you = false;
  bool reuse_word = false;  // Put a word of a starting rule into another rule.
};

class Designer {
 public:
  using Sketch = sketching::Sketch;

  Designer(int depth, Demands demands);

  ClimbSettings settings() const;
  Sketch draw(Random& random) const;
  void change(Sketch& sketch, Random& random) const;
  bool tidy(Sketch& sketch) const;
  static bool may_start_at(const Pieces& pieces) { return !pieces.will_transform(); }
  static void place_player(Sketch& sketch, Random& random);
  int cost(const Sketch& sketch) const;
  int unmet(PositionGraph<Pieces>& graph, PositionId start) const;
  void strip(const Sketch& sketch, const std::function<bool(Sketch)>& try_instead) const;

 private:
  int depth_;
  Demands demands_;
  Cells board_;
};

}  // namespace puzzlehand::baba::sketching

// It is compiled in designer.cpp, for speed: bindings are compiled for size.
extern template class puzzlehand::generate::Climb<puzzlehand::baba::sketching::Designer>;
