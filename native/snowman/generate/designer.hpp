// How rooms are drawn, changed and stripped. See common/generate/climb.hpp.
#pragma once

#include <functional>

#include "common/generate/climb.hpp"
#include "snowman/generate/sketch.hpp"

namespace puzzlehand::snowman::sketching {

class Designer {
 public:
  using Sketch = sketching::Sketch;

  explicit Designer(int depth);

  ClimbSettings settings() const;
  Sketch draw(Random& random) const;
  void change(Sketch& sketch, Random& random) const;
  bool tidy(Sketch& sketch) const;
  static bool may_start_at(const Pieces& pieces) { return !pieces.snowmen(); }
  static void place_player(Sketch& sketch, Random& random);
  int cost(const Sketch& sketch) const;
  int unmet(PositionGraph<Pieces>&, PositionId) const { return 0; }
  void strip(const Sketch& sketch, const std::function<bool(Sketch)>& try_instead) const;

 private:
  int depth_;
  Cells board_;
  int first_snowmen_, most_snowmen_;
};

}  // namespace puzzlehand::snowman::sketching

// It is compiled in designer.cpp, for speed: bindings are compiled for size.
extern template class puzzlehand::generate::Climb<puzzlehand::snowman::sketching::Designer>;
