# A user's project, built against an installed robsvd.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

find_package(robsvd 0.1 REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE robsvd::robsvd Eigen3::Eigen)
