pkg_check_modules(WENDWAY_CLI_LIBRARIES REQUIRED IMPORTED_TARGET jansson libedit)

wendway_sources(cli_sources commands common shell)
add_library(wendway_commands OBJECT ${cli_sources})
target_include_directories(wendway_commands PUBLIC .)
target_compile_definitions(wendway_commands PUBLIC _GNU_SOURCE)
target_link_libraries(wendway_commands PUBLIC wendway::wendway PkgConfig::WENDWAY_CLI_LIBRARIES m)

add_executable(wendway_cli main.c)
target_link_libraries(wendway_cli PRIVATE wendway_commands)
set_target_properties(wendway_cli PROPERTIES
  OUTPUT_NAME wendway RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The man page and the completions come from a program, which this machine must be able to run.
if(WENDWAY_INSTALL AND NOT WENDWAY_SANITIZE AND (NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR))
  wendway_sources(manual_sources manual)
  add_executable(write_manual ${manual_sources})
  target_link_libraries(write_manual PRIVATE wendway_commands)

  set(manual_files wendway.1 wendway.bash wendway.zsh wendway.fish)
  foreach(file ${manual_files})
    add_custom_command(OUTPUT ${file} COMMAND write_manual ${file} DEPENDS write_manual)
  endforeach()
  add_custom_target(wendway_manual ALL DEPENDS ${manual_files})
endif()
