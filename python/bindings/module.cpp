#include <nanobind/stl/string_view.h>
#include <omp.h>

#include "arrays.hpp"
#include "robsvd/robsvd.hpp"
#include "svd.hpp"

namespace robsvd::python {
namespace {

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

  m.def("default_threads", &omp_get_max_threads);
  bind_svd(m);
  m.def("contaminated", &contaminated);
}

}  // namespace robsvd::python
