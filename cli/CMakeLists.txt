find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(robsvd_cli ${sources})
set_target_properties(robsvd_cli PROPERTIES OUTPUT_NAME robsvd RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(robsvd_cli PRIVATE ROBSVD_VERSION="${PROJECT_VERSION}")
target_link_libraries(robsvd_cli PRIVATE robsvd_core robsvd_io CLI11::CLI11 nlohmann_json::nlohmann_json)

include(GNUInstallDirs)
install(TARGETS robsvd_cli RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR})
