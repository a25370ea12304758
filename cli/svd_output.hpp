// The three ways in which `robsvd svd` presents a result. Each has a source file of its name.
#pragma once

#include <algorithm>
#include <cmath>
#include <complex>
#include <string>
#include <variant>
#include <vector>

#include "io/output_directory.hpp"
#include "io/table.hpp"
#include "svd_command.hpp"

namespace robsvd::cli {

using AnySvdResult = std::variant<SvdResult<float>, SvdResult<double>, SvdResult<std::complex<float>>,
                                  SvdResult<std::complex<double>>>;

/// What was asked, read and found.
struct SvdRun {
  const SvdCommand& command;
  const io::Table& table;
  AnySvdResult result;
};

/// How many missing cells were given a value.
template <class T>
Index count_filled(const SvdResult<T>& result) {
  return std::ranges::count_if(result.repairs,
                               [](const auto& repair) { return std::isnan(repair.residual); });
}

/// For a person.
std::string svd_summary(const SvdRun& run);

/// For a program.
std::string svd_json(const SvdRun& run);

/// For `-o`. The files refer to `run`, which must outlive them.
std::vector<io::OutputFile> svd_files(const SvdRun& run);

}  // namespace robsvd::cli
