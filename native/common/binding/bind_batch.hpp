// A game's Batch as a Python class. Its interface is NativeBatch in backends/batch.py.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <mutex>

#include "common/batch.hpp"

namespace puzzlehand {

// Stepping and drawing let go of the GIL, so a lock keeps two threads out of one batch.
template <typename Stage, typename Game>
class BoundBatch {
 public:
  template <typename Value, int kDimensions>
  using Array = nanobind::ndarray<Value, nanobind::ndim<kDimensions>, nanobind::c_contig,
                                  nanobind::device::cpu>;

  BoundBatch(const std::vector<const Game*>& levels, std::vector<std::string> planes, int width,
             int height, std::size_t size)
      : batch_(checked(levels), Canvas{std::move(planes), width, height}, size) {}

  void start(std::size_t slot, std::size_t level, std::uint64_t seed) {
    const std::lock_guard<std::mutex> turn(mutex_);
    batch_.start(slot, level, seed);
  }

  std::vector<std::uint8_t> actions(std::size_t slot) {
    const std::lock_guard<std::mutex> turn(mutex_);
    return batch_.actions(slot);
  }

  void step(const Array<const std::int64_t, 1>& actions, const Array<const bool, 1>& resting,
            const Array<std::uint8_t, 1>& standings) {
    for (const std::size_t size : {actions.size(), resting.size(), standings.size()}) {
      if (size != batch_.size()) throw nanobind::value_error("an array has the wrong length");
    }
    const nanobind::gil_scoped_release unlocked;
    const std::lock_guard<std::mutex> turn(mutex_);
    batch_.step(actions.data(), resting.data(), standings.data());
  }

  void draw(const Array<std::uint8_t, 4>& planes) {
    if (planes.size() != batch_.size() * batch_.canvas().size()) {
      throw nanobind::value_error("the array has the wrong size");
    }
    const nanobind::gil_scoped_release unlocked;
    const std::lock_guard<std::mutex> turn(mutex_);
    batch_.draw(planes.data());
  }

 private:
  static const std::vector<const Game*>& checked(const std::vector<const Game*>& levels) {
    if (std::count(levels.begin(), levels.end(), nullptr)) throw nanobind::type_error("no level");
    return levels;
  }

  std::mutex mutex_;
  Batch<Stage> batch_;
};

template <typename Stage, typename Game>
void bind_batch_of(nanobind::module_& module) {
  using namespace nanobind::literals;
  using Bound = BoundBatch<Stage, Game>;
  // An array that is written to must not be converted, or a copy would get the results.
  nanobind::class_<Bound>(module, "Batch")
      .def(nanobind::init<const std::vector<const Game*>&, std::vector<std::string>, int, int,
                          std::size_t>())
      .def("start", &Bound::start)
      .def("actions", &Bound::actions)
      .def("step", &Bound::step, "actions"_a, "resting"_a, "standings"_a.noconvert())
      .def("draw", &Bound::draw, "planes"_a.noconvert());
}

}  // namespace puzzlehand
