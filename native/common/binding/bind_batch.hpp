// A game's Stage and Batch as Python classes. Their interface is in backends/batch.py.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <mutex>

#include "common/batch.hpp"

namespace puzzlehand {

// Stepping and drawing let go of the GIL, so a lock keeps two threads out of one batch.
template <typename Stage>
class BoundBatch {
 public:
  template <typename Value, int kDimensions>
  using Array = nanobind::ndarray<Value, nanobind::ndim<kDimensions>, nanobind::c_contig,
                                  nanobind::device::cpu>;

  BoundBatch(std::size_t size, int actions) : batch_(size, actions) {}

  void start(std::size_t slot, std::shared_ptr<Stage> stage, std::uint64_t seed) {
    const std::lock_guard<std::mutex> turn(mutex_);
    batch_.start(slot, std::move(stage), seed);
  }

  std::vector<std::uint8_t> actions(std::size_t slot) {
    const std::lock_guard<std::mutex> turn(mutex_);
    return batch_.actions(slot);
  }

  void step(const Array<const std::int64_t, 1>& actions, const Array<const bool, 1>& resting,
            const Array<std::uint8_t, 1>& standings) {
    require_one_each({actions.size(), resting.size(), standings.size()});
    const nanobind::gil_scoped_release unlocked;
    const std::lock_guard<std::mutex> turn(mutex_);
    batch_.step(actions.data(), resting.data(), standings.data());
  }

  void draw(const Array<std::uint8_t, 4>& planes, const Array<const bool, 1>& chosen) {
    require_one_each({planes.shape(0), chosen.size()});
    const std::size_t bytes = planes.shape(1) * planes.shape(2) * planes.shape(3);
    const nanobind::gil_scoped_release unlocked;
    const std::lock_guard<std::mutex> turn(mutex_);
    batch_.draw(planes.data(), bytes, chosen.data());
  }

 private:
  void require_one_each(std::initializer_list<std::size_t> lengths) const {
    for (const std::size_t length : lengths) {
      if (length != batch_.size()) throw nanobind::value_error("an array has the wrong length");
    }
  }

  std::mutex mutex_;
  Batch<Stage> batch_;
};

template <typename Stage, typename Game>
void bind_batch_of(nanobind::module_& module) {
  using namespace nanobind::literals;
  nanobind::class_<Stage>(module, "Stage")
      .def("__init__", [](Stage* stage, const Game& game, const Legend& legend, int planes,
                          int height, int width, bool centred) {
        new (stage) Stage(game, Canvas(planes, width, height, centred), legend);
      });

  using Bound = BoundBatch<Stage>;
  // An array that is written to must not be converted, or a copy would get the results.
  nanobind::class_<Bound>(module, "Batch")
      .def(nanobind::init<std::size_t, int>())
      .def("start", &Bound::start)
      .def("actions", &Bound::actions)
      .def("step", &Bound::step, "actions"_a, "resting"_a, "standings"_a.noconvert())
      .def("draw", &Bound::draw, "planes"_a.noconvert(), "chosen"_a);
}

}  // namespace puzzlehand
