// How rooms are drawn, changed and stripped. See common/generate/climb.hpp.
#pragma once

#include <functional>

#include "common/generate/climb.hpp"
#include "snowman/generate/sketch.hpp"

namespace puzzlehand::snowman::sketching {

class Designer {
 public:
  using Sketch = sketching::Sketch;
  static constexpr Pace kPace{64, 4000, 150'000, 3, 33};

  explicit Designer(int depth);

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
  int most_snowmen_;
};

}  // namespace puzzlehand::snowman::sketching
