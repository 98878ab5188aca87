# Lets libFuzzer see into the code that reads untrusted bytes. The searches are left without
# coverage, so that one sanitized build is quick enough for the tests and the fuzzers alike.

if(NOT CMAKE_C_COMPILER_ID MATCHES "Clang" OR NOT WENDWAY_SANITIZE MATCHES "address")
  message(FATAL_ERROR "WENDWAY_FUZZ needs clang, and WENDWAY_SANITIZE with address")
endif()

wendway_sources(reading_sources src/text src/map src/formats src/voxel/blocks src/voxel/world)
set_property(SOURCE ${reading_sources} src/grid/index/validate.c src/host/codecs.c
  APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
