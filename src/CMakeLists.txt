# The numerical core, compiled once for the shared library, the command, the Python extension and the tests.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/src/io/")
add_library(robsvd_core OBJECT ${sources})
target_include_directories(robsvd_core PUBLIC ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(robsvd_core SYSTEM PRIVATE
  ${ROBSVD_CBLAS_INCLUDE} ${ROBSVD_LAPACKE_INCLUDE} ${ROBSVD_BOOST_MATH_INCLUDE})
target_compile_definitions(robsvd_core PUBLIC EIGEN_DONT_PARALLELIZE)
target_compile_options(robsvd_core PRIVATE -fno-math-errno -fcx-limited-range)
target_link_libraries(robsvd_core PUBLIC
  Eigen3::Eigen fmt::fmt hwy::hwy OpenMP::OpenMP_CXX ${ROBSVD_OPENBLAS} ${ROBSVD_LAPACKE})
