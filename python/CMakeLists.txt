# The extension module, on the stable ABI. A wheel holds it beside the package, and the command.

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)

wendway_sources(module_sources ${CMAKE_CURRENT_SOURCE_DIR}/core)
add_library(wendway_python MODULE ${module_sources})
target_compile_definitions(wendway_python PRIVATE Py_LIMITED_API=0x030b0000 PY_SSIZE_T_CLEAN)
target_link_libraries(wendway_python PRIVATE wendway::wendway Python::Module)
set_target_properties(wendway_python PROPERTIES PREFIX "" OUTPUT_NAME _core SUFFIX .abi3.so)

# Python's type slots hold functions as object pointers.
target_compile_options(wendway_python PRIVATE -Wno-pedantic)

if(SKBUILD)
  install(TARGETS wendway_python DESTINATION wendway COMPONENT python)
  install(TARGETS wendway_cli DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
endif()
