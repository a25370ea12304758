// The whole API.
#pragma once

#include "robsvd/datasets.hpp"
#include "robsvd/error.hpp"
#include "robsvd/findings.hpp"
#include "robsvd/matrix.hpp"
#include "robsvd/model.hpp"
#include "robsvd/summary.hpp"
#include "robsvd/svd.hpp"
