# Each C file here is a whole program, and a test runs it from the top of the repository.

file(GLOB programs CONFIGURE_DEPENDS *.c)
foreach(program ${programs})
  get_filename_component(name ${program} NAME_WE)
  add_executable(example_${name} ${program})
  target_link_libraries(example_${name} PRIVATE wendway::wendway m)
  add_test(NAME example_${name} COMMAND example_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
