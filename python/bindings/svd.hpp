#pragma once

#include <nanobind/nanobind.h>

namespace robsvd::python {

void bind_svd(nanobind::module_& module);

}  // namespace robsvd::python
