# The package that find_package(robsvd) consumes. It asks nothing of the caller but C++20.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/robsvd)
install(TARGETS robsvd EXPORT robsvd)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/robsvd TYPE INCLUDE)
install(EXPORT robsvd NAMESPACE robsvd:: FILE robsvd-config.cmake DESTINATION ${package_dir})
write_basic_package_version_file(robsvd-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/robsvd-config-version.cmake DESTINATION ${package_dir})
