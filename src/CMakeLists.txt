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
# The kernels hold vectors in arrays, which SVE's and RVV's sizeless types forbid. No CPU needs SSSE3 alone.
target_compile_definitions(robsvd_core PUBLIC
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
target_precompile_headers(robsvd_core PRIVATE <Eigen/Core> <fmt/format.h>)
file(GLOB kernels kernels/*.cpp)
set_source_files_properties(${kernels} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

if(NOT SKBUILD)
  add_library(robsvd SHARED)
  add_library(robsvd::robsvd ALIAS robsvd)
  target_link_libraries(robsvd PRIVATE robsvd_core)
  target_compile_features(robsvd PUBLIC cxx_std_20)
  target_include_directories(robsvd PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
  set_target_properties(robsvd PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  include(${PROJECT_SOURCE_DIR}/cmake/Install.cmake)
endif()
