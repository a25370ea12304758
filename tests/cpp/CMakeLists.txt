# Every *_test.cpp goes into one program, which links the core's objects and so can reach its internals.
find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(robsvd_tests ${sources})
target_include_directories(robsvd_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(robsvd_tests PRIVATE robsvd_core GTest::gmock GTest::gtest_main)
target_precompile_headers(robsvd_tests PRIVATE <Eigen/Core> <gmock/gmock.h>)
# The core keeps its own optimisation. Compiling the tests' loops harder would cost more than it saves.
target_compile_options(robsvd_tests PRIVATE -Og -Wno-missing-field-initializers)
gtest_discover_tests(robsvd_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
