// Runs a native search for Python: without the GIL, within a Budget, and stopping on Ctrl-C.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/string.h>

#include <algorithm>
#include <exception>
#include <new>

#include "common/search_budget.hpp"

namespace puzzlehand {

// Reads a puzzlehand.core.solving.Budget.
inline SearchLimits limits_of(nanobind::handle budget) {
  const auto number = [&](const char* field, double most) {
    const nanobind::object value = budget.attr(field);
    const double given = value.is_none() ? most : nanobind::cast<double>(value);
    return given > 0 ? std::min(given, most) : 0.0;
  };
  SearchLimits limits;
  limits.seconds = number("seconds", limits.seconds);
  limits.states = static_cast<std::uint64_t>(number("states", 1e18));
  limits.memory_bytes = static_cast<std::uint64_t>(number("memory_mb", 1e9) * 1024 * 1024);
  limits.threads = std::max(1, static_cast<int>(number("threads", 256)));
  return limits;
}

// Calls `search(SearchBudget&) -> SearchResult`, which must touch no Python object, and returns
// the fields of a puzzlehand.core.solving.Solution. `progress` is a Progress or None. What it or
// a signal handler raises is raised here, once the search has stopped, except StopIteration.
template <typename Search>
nanobind::tuple run_search(nanobind::handle budget, nanobind::handle progress, Search search) {
  std::exception_ptr raised;
  SearchBudget spending(limits_of(budget), [&](std::uint64_t states) {
    const nanobind::gil_scoped_acquire gil;
    try {
      if (PyErr_CheckSignals() != 0) throw nanobind::python_error();
      if (!progress.is_none()) progress(states);
    } catch (const nanobind::python_error& error) {
      if (error.matches(PyExc_StopIteration)) return false;
      raised = std::current_exception();
    } catch (...) {
      raised = std::current_exception();
    }
    return !raised;
  });

  SearchResult result;
  try {
    const nanobind::gil_scoped_release no_gil;
    result = search(spending);
  } catch (const std::bad_alloc&) {
    result.status = SearchStatus::kBudget;  // the system has less memory than the budget allows
  }
  if (raised) std::rethrow_exception(raised);

  if (result.status == SearchStatus::kSolved) {
    return nanobind::make_tuple("solved", result.route, result.optimal, spending.states(), 0);
  }
  const char* status = result.status == SearchStatus::kUnsolvable ? "unsolvable" : "budget";
  return nanobind::make_tuple(status, nanobind::none(), false, spending.states(), result.at_least);
}

}  // namespace puzzlehand
