// Writes a corrupt matrix to a CSV file, and prints the singular values that it had before.
#include <fstream>
#include <iostream>
#include <robsvd/datasets.hpp>

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: write_example FILE.csv\n";
    return 2;
  }
  const auto data = robsvd::datasets::contaminated({.rows = 1000, .cols = 20, .rank = 4, .osr_db = 5});

  std::ofstream file(argv[1]);
  for (robsvd::Index i = 0; i < data.X.rows(); ++i) {
    for (robsvd::Index j = 0; j < data.X.cols(); ++j) file << (j > 0 ? "," : "") << data.X(i, j);
    file << '\n';
  }
  if (!file.flush()) {
    std::cerr << "write_example: cannot write " << argv[1] << '\n';
    return 1;
  }
  for (const double value : data.s) std::cout << value << ' ';
  std::cout << '\n';
}
