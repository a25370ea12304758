#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/string_view.h>

#include "robsvd/summary.hpp"

namespace robsvd::python {

// Lets Ctrl-C through, and calls the user's callback, which may be None. Without one it takes the GIL only
// now and then, since a busy Python thread makes us wait for it.
inline ProgressCallback watch(nanobind::handle callback) {
  return [callback, checked = 0.0](const Progress& progress) mutable {
    constexpr double kInterval = 0.05;
    if (callback.is_none() && progress.seconds - checked < kInterval) return true;
    checked = progress.seconds;
    const nanobind::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw nanobind::python_error();
    return callback.is_none() ||
           nanobind::cast<bool>(callback(progress.stage, progress.iteration, progress.seconds));
  };
}

// Runs work(progress) with the GIL released.
template <class Work>
auto interruptible(nanobind::handle callback, const Work& work) {
  const ProgressCallback progress = watch(callback);
  const nanobind::gil_scoped_release released;
  return work(progress);
}

}  // namespace robsvd::python
