# The extension module, on the stable ABI. A wheel holds it beside the package, and the command.

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)

wendway_sources(module_sources ${CMAKE_CURRENT_SOURCE_DIR}/core)
add_library(wendway_python MODULE ${module_sources})
target_compile_definitions(wendway_python PRIVATE Py_LIMITED_API=0x030b0000 PY_SSIZE_T_CLEAN)
target_link_libraries(wendway_python PRIVATE wendway::wendway Python::Module)
set_target_properties(wendway_python PROPERTIES PREFIX "" OUTPUT_NAME _core SUFFIX .abi3.so)

# Python's type slots hold functions as object pointers.
target_compile_options(wendway_python PRIVATE -Wno-pedantic)

file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/wendway/*.h)
set(declared ${CMAKE_CURRENT_BINARY_DIR}/_declared.py)
add_custom_command(OUTPUT ${declared} DEPENDS ${headers} write_options.py
  COMMAND Python::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/write_options.py ${declared} ${CMAKE_C_COMPILER})
target_sources(wendway_python PRIVATE ${declared})

if(SKBUILD)
  install(FILES ${declared} DESTINATION wendway COMPONENT python)
  install(TARGETS wendway_python DESTINATION wendway COMPONENT python)
  install(TARGETS wendway_cli DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
endif()
