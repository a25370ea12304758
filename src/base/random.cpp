#include "base/random.hpp"

#include <boost/random/normal_distribution.hpp>

namespace robsvd {

double Random::normal() {
  return boost::random::normal_distribution<double>()(*this);
}

}  // namespace robsvd
