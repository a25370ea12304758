# Files in and out. Whatever links this also links the core, whose allocator Matrix uses.
find_package(FastFloat REQUIRED)
find_package(Iconv REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(robsvd_io STATIC ${sources})
target_include_directories(robsvd_io PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(robsvd_io PUBLIC fmt::fmt PRIVATE FastFloat::fast_float Iconv::Iconv OpenMP::OpenMP_CXX)
