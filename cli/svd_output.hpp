// The three ways in which `robsvd svd` presents a result. Each has a source file of its name.
#pragma once

#include <complex>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "io/output_directory.hpp"
#include "io/table.hpp"
#include "robsvd/svd.hpp"

namespace robsvd::cli {

using AnySvdResult = std::variant<SvdResult<float>, SvdResult<double>, SvdResult<std::complex<float>>,
                                  SvdResult<std::complex<double>>>;

/// For a person. `output` is the folder that the files went to.
std::string svd_summary(const io::Table& table, const AnySvdResult& result,
                        const std::optional<std::string>& output);

/// For a program.
std::string svd_json(const io::Table& table, const AnySvdResult& result);

/// For `-o`. The files refer to `table` and `result`, which must outlive them.
std::vector<io::OutputFile> svd_files(const io::Table& table, const AnySvdResult& result);

}  // namespace robsvd::cli
