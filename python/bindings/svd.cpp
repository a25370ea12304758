#include "svd.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "arrays.hpp"
#include "progress.hpp"
#include "robsvd/svd.hpp"

namespace robsvd::python {
namespace {

using namespace nb::literals;

template <class T, class Work>
nb::object new_array(const Work& work) {
  const auto [matrix, owner] = Owned<Matrix<T>>(interruptible(nb::none(), work));
  return array(*matrix, owner);
}

nb::tuple to_tuple(const Summary& s) {
  return nb::make_tuple(s.converged, name(s.stop_reason), s.message, s.iterations, s.objective, s.seconds,
                        s.passes, s.threads);
}

template <class T>
nb::dict run_svd(const InputArray<T>& x, SvdOptions options, nb::handle callback) {
  const Owned<SvdResult<T>> owned(interruptible(callback, [&](const ProgressCallback& progress) {
    options.progress = progress;
    return svd(view_of(x), options);
  }));
  SvdResult<T>& result = *owned.value;
  const nb::handle owner = owned.owner;
  const auto unless_empty = [&](auto& values) { return values.empty() ? nb::none() : array(values, owner); };
  nb::list notes;
  for (const Note& note : result.notes)
    notes.append(nb::make_tuple(note.code, note.message, note.rows, note.columns));
  const std::optional<RankChoice>& choice = result.rank_choice;
  ColumnReport& columns = result.columns;

  nb::dict fields;
  fields["U"] = array(result.U, owner);
  fields["s"] = array(result.s, owner);
  fields["Vt"] = array(result.Vt, owner);
  fields["s_adjusted"] = array(result.s_adjusted, owner);
  fields["s_plain"] = unless_empty(result.s_plain);
  fields["explained_variance"] = array(result.explained_variance, owner);
  fields["explained_variance_ratio"] = array(result.explained_variance_ratio, owner);
  fields["rank_choice"] =
      choice ? nb::object(nb::make_tuple(choice->lowest, choice->highest, choice->confidence)) : nb::none();
  fields["center"] = unless_empty(result.center);
  fields["scale"] = unless_empty(result.scale);
  fields["outlier_rows"] = array(result.outlier_rows, owner);
  fields["_cells"] = bytes(result.outlier_cells, owner);
  fields["repairs"] = bytes(result.repairs, owner);
  fields["score_distance"] = array(result.score_distance, owner);
  fields["orthogonal_distance"] = array(result.orthogonal_distance, owner);
  fields["score_cutoff"] = result.score_cutoff;
  fields["orthogonal_cutoff"] = result.orthogonal_cutoff;
  fields["columns"] = nb::make_tuple(array(columns.missing, owner), array(columns.flagged, owner),
                                     array(columns.noise, owner), array(columns.variance_explained, owner));
  fields["notes"] = notes;
  fields["summary"] = to_tuple(result.summary);
  fields["_model"] = result.model;
  return fields;
}

template <class T>
void bind_element(nb::module_& module, nb::class_<SvdModel>& model) {
  module.def("svd", &run_svd<T>, "x"_a.noconvert(), "options"_a, "progress"_a.none());
  using Method = Matrix<T> (SvdModel::*)(MatrixView<T>, const ProgressCallback&) const;
  const auto bind = [&](const char* name, Method method) {
    const auto call = [method](const SvdModel& self, const InputArray<T>& y) {
      return new_array<T>(
          [&](const ProgressCallback& progress) { return (self.*method)(view_of(y), progress); });
    };
    model.def(name, call, "y"_a.noconvert());
  };
  bind("transform", &SvdModel::transform<T>);
  bind("inverse_transform", &SvdModel::inverse_transform<T>);
  bind("clean", &SvdModel::clean<T>);
}

}  // namespace

void bind_svd(nb::module_& module) {
  const auto or_none = nb::for_setter(nb::arg().none());
  nb::class_<SvdOptions>(module, "SvdOptions")
      .def(nb::init<>())
      .def_prop_rw(
          "method", [](const SvdOptions& o) { return name(o.method); },
          [](SvdOptions& o, std::string_view text) { o.method = parse_method(text); })
      .def_rw("rank", &SvdOptions::rank, or_none)
      .def_rw("center", &SvdOptions::center)
      .def_rw("scale", &SvdOptions::scale)
      .def_rw("log", &SvdOptions::log)
      .def_rw("log_offset", &SvdOptions::log_offset)
      .def_rw("max_outlier_fraction", &SvdOptions::max_outlier_fraction)
      .def_rw("trusted_rows", &SvdOptions::trusted_rows)
      .def_rw("trusted_columns", &SvdOptions::trusted_columns)
      .def_rw("repair", &SvdOptions::repair)
      .def_rw("compare_with_plain", &SvdOptions::compare_with_plain)
      .def_rw("working_rank", &SvdOptions::working_rank, or_none)
      .def_rw("max_iterations", &SvdOptions::max_iterations, or_none)
      .def_rw("tolerance", &SvdOptions::tolerance, or_none)
      .def_rw("seed", &SvdOptions::seed)
      .def_rw("threads", &SvdOptions::threads, or_none);
  nb::class_<SvdModel> model(module, "SvdModel");
  bind_element<double>(module, model);
  bind_element<float>(module, model);
  bind_element<std::complex<double>>(module, model);
  bind_element<std::complex<float>>(module, model);
}

}  // namespace robsvd::python
