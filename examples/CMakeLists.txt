# Builds within robsvd's own tree, or on its own against an installed robsvd.
cmake_minimum_required(VERSION 3.22)
project(robsvd_examples LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(robsvd 0.1 REQUIRED)
endif()

foreach(example robust_svd write_example)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE robsvd::robsvd)
endforeach()
