pkg_check_modules(WENDWAY_CLI_LIBRARIES REQUIRED IMPORTED_TARGET jansson libedit)

wendway_sources(cli_sources ${CMAKE_CURRENT_SOURCE_DIR})
add_executable(wendway_cli ${cli_sources})
target_include_directories(wendway_cli PRIVATE .)
target_compile_definitions(wendway_cli PRIVATE _GNU_SOURCE)
target_link_libraries(wendway_cli PRIVATE wendway::wendway PkgConfig::WENDWAY_CLI_LIBRARIES m)
set_target_properties(wendway_cli PROPERTIES
  OUTPUT_NAME wendway RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# A variable may be named after its type, as in `call *call`. Clang allows that already.
target_compile_options(wendway_cli PRIVATE $<$<C_COMPILER_ID:GNU>:-Wno-shadow>)
