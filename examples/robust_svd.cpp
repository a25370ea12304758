// A few corrupt rows inflate the ordinary singular values. The robust ones stay near the truth.
#include <algorithm>
#include <iomanip>
#include <iostream>
#include <robsvd/robsvd.hpp>

namespace {

void print(std::string_view label, const std::vector<double>& values) {
  std::cout << std::setw(8) << label << std::fixed << std::setprecision(2);
  for (const double value : values) std::cout << std::setw(8) << value;
  std::cout << '\n';
}

}  // namespace

int main() {
  const auto data = robsvd::datasets::contaminated({.rows = 1000, .cols = 20, .rank = 4, .osr_db = 5});
  print("true", data.s);

  for (const robsvd::Method method : {robsvd::Method::plain, robsvd::Method::l1_csvd}) {
    robsvd::SvdOptions options;
    options.rank = 4;
    options.method = method;
    // For data of your own, pass robsvd::row_major(pointer, rows, cols) or robsvd::view(eigen_matrix).
    print(robsvd::name(method), robsvd::svd(data.X.view(), options).s);
  }

  // The default method chooses the rank, and says what was bad.
  const robsvd::SvdResult<double> result = robsvd::svd(data.X.view());
  print("auto", result.s_adjusted);
  std::cout << '\n'
            << std::ranges::count(result.outlier_rows, 1) << " rows were set aside, and "
            << std::ranges::count(data.outlier_rows, 1) << " were corrupt.\n";
}
