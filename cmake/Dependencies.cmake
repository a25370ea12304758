# The libraries beneath the numerical core.
find_package(OpenMP REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(hwy REQUIRED)
find_package(fmt REQUIRED)
find_path(ROBSVD_BOOST_MATH_INCLUDE boost/math/distributions/chi_squared.hpp REQUIRED)

# Debian keeps OpenBLAS's OpenMP build in a folder of its own and prefers the pthreads build, which can
# deadlock when called inside a parallel region. Name the right one, and keep its folder in the run path.
find_library(ROBSVD_OPENBLAS NAMES openblaso openblas PATH_SUFFIXES openblas-openmp REQUIRED)
find_path(ROBSVD_CBLAS_INCLUDE cblas.h PATH_SUFFIXES openblas-openmp openblas REQUIRED)
find_library(ROBSVD_LAPACKE NAMES lapacke openblas REQUIRED)
find_path(ROBSVD_LAPACKE_INCLUDE lapacke.h PATH_SUFFIXES openblas REQUIRED)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
