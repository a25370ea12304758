#pragma once

#include "kernels/block.hpp"

namespace robsvd::kernels {

enum class Update { assign, add, subtract };

struct Product {
  MatrixView<double> a;
  MatrixView<double> b;
  Block<double> c;
  Update update = Update::assign;
  bool b_is_padded = false;  // Each row of b can be read on to a multiple of kWidestVector.
  bool upper_only = false;   // Entries of c below its diagonal may be left out.
};

// c = a b, for a thin b. Unlike BLAS it reads a where it lies, whatever its strides: when b is thin,
// packing a costs as much as the product.
void multiply(const Product& product);

}  // namespace robsvd::kernels
