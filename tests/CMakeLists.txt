# Each tests/AREA/test_NAME.c is a cmocka program, AREA_NAME, and each tool_NAME.c a program that
# other tests run, tool_NAME. Every other C file here supports them.

pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB programs CONFIGURE_DEPENDS */test_*.c)
file(GLOB support_sources CONFIGURE_DEPENDS */*.c)
list(FILTER support_sources EXCLUDE REGEX "/(test|tool|fuzz)_[^/]*$")

add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_support PUBLIC _GNU_SOURCE)
target_link_libraries(test_support PUBLIC wendway::wendway PkgConfig::CMOCKA Threads::Threads m)

set(seconds_allowed 300)
if(CMAKE_CROSSCOMPILING_EMULATOR)
  set(seconds_allowed 1500)
endif()

foreach(program ${programs})
  string(REGEX REPLACE ".*/([^/]+)/test_([^/]+)\\.c$" "\\1_\\2" name ${program})
  add_executable(${name} ${program})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT ${seconds_allowed})
endforeach()

file(GLOB tools CONFIGURE_DEPENDS */tool_*.c)
foreach(tool ${tools})
  get_filename_component(name ${tool} NAME_WE)
  add_executable(${name} ${tool})
  target_link_libraries(${name} PRIVATE test_support)
endforeach()

file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/fuzz_*.c)
if(WENDWAY_FUZZ)
  foreach(fuzzer ${fuzzers})
    get_filename_component(name ${fuzzer} NAME_WE)
    add_executable(${name} ${fuzzer})
    target_compile_options(${name} PRIVATE -fsanitize=fuzzer)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(${name} PRIVATE test_support)
  endforeach()
else()
  # Never built, but it tells clang-tidy how they would be.
  add_library(unbuilt_fuzzers OBJECT EXCLUDE_FROM_ALL ${fuzzers})
  target_link_libraries(unbuilt_fuzzers PRIVATE test_support)
endif()
