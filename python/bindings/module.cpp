#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include "arrays.hpp"
#include "robsvd/robsvd.hpp"

namespace robsvd::python {
namespace {

using namespace nb::literals;

// Lets Ctrl-C through, and calls the user's callback. Without one it takes the GIL only now and then, since
// a busy Python thread makes us wait for it.
ProgressCallback watch(nb::handle callback) {
  return [callback, checked = 0.0](const Progress& progress) mutable {
    constexpr double kInterval = 0.05;
    if (callback.is_none() && progress.seconds - checked < kInterval) return true;
    checked = progress.seconds;
    const nb::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    return callback.is_none() ||
           nb::cast<bool>(callback(progress.stage, progress.iteration, progress.seconds));
  };
}

nb::tuple to_tuple(const Summary& s) {
  return nb::make_tuple(s.converged, name(s.stop_reason), s.message, s.iterations, s.objective, s.seconds,
                        s.passes, s.threads);
}

template <class T>
nb::dict run_svd(const InputArray<T>& x, SvdOptions options, nb::handle progress) {
  options.progress = watch(progress);
  const auto [result, owner] = Owned([&] {
    const nb::gil_scoped_release released;
    return svd(view_of(x), options);
  }());
  nb::dict fields;
  fields["U"] = array(result->U, owner);
  fields["s"] = array(result->s, owner);
  fields["Vt"] = array(result->Vt, owner);
  fields["s_adjusted"] = array(result->s_adjusted, owner);
  fields["center"] = result->center.empty() ? nb::none() : array(result->center, owner);
  fields["scale"] = result->scale.empty() ? nb::none() : array(result->scale, owner);
  fields["summary"] = to_tuple(result->summary);
  return fields;
}

template <class T>
void bind_svd(nb::module_& m) {
  m.def("svd", &run_svd<T>, "x"_a.noconvert(), "options"_a, "progress"_a.none());
}

nb::tuple contaminated(Index rows, Index cols, Index rank, std::string_view kind, double probability,
                       double osr_db, double snr_db, Index outlier_rank, std::uint64_t seed) {
  const datasets::ContaminationOptions options{
      rows, cols, rank, datasets::parse_outliers(kind), probability, osr_db, snr_db, outlier_rank, seed};
  const auto [data, owner] = Owned([&] {
    const nb::gil_scoped_release released;
    return datasets::contaminated(options);
  }());
  return nb::make_tuple(array(data->X, owner), array(data->uncorrupted, owner), array(data->U, owner),
                        array(data->s, owner), array(data->Vt, owner), array(data->outlier_rows, owner),
                        array(data->outlier_cells, owner));
}

}  // namespace

NB_MODULE(_core, m) {  // NOLINT(performance-unnecessary-value-param)
  m.attr("__version__") = ROBSVD_VERSION;
  const nb::exception<DataError> data_error(m, "DataError", PyExc_ValueError);
  const nb::exception<Cancelled> cancelled(m, "Cancelled", PyExc_RuntimeError);

  nb::class_<SvdOptions>(m, "SvdOptions")
      .def(nb::init<>())
      .def_prop_rw(
          "method", [](const SvdOptions& o) { return name(o.method); },
          [](SvdOptions& o, std::string_view text) { o.method = parse_method(text); })
      .def_rw("rank", &SvdOptions::rank, nb::for_setter(nb::arg().none()))
      .def_rw("center", &SvdOptions::center)
      .def_rw("scale", &SvdOptions::scale)
      .def_rw("working_rank", &SvdOptions::working_rank, nb::for_setter(nb::arg().none()))
      .def_rw("max_iterations", &SvdOptions::max_iterations, nb::for_setter(nb::arg().none()))
      .def_rw("tolerance", &SvdOptions::tolerance, nb::for_setter(nb::arg().none()))
      .def_rw("seed", &SvdOptions::seed)
      .def_rw("threads", &SvdOptions::threads, nb::for_setter(nb::arg().none()));
  bind_svd<double>(m);
  bind_svd<float>(m);
  bind_svd<std::complex<double>>(m);
  bind_svd<std::complex<float>>(m);
  m.def("contaminated", &contaminated);
}

}  // namespace robsvd::python
