# What `cmake --install` copies. No installed file names the prefix, so the tree can be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS wendway_static wendway_shared EXPORT wendway
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/wendway TYPE INCLUDE PATTERN internal EXCLUDE)
install(FILES LICENSE TYPE DOC)

# Sets `variable` to the flags that the static library needs, given those of its codecs. They are
# plain flags, so that a user of the shared library needs none of the codecs' development files.
function(wendway_link_flags variable)
  list(TRANSFORM CMAKE_C_IMPLICIT_LINK_DIRECTORIES PREPEND -L OUTPUT_VARIABLE searched_anyway)
  set(flags ${ARGN})
  list(REMOVE_ITEM flags -lm ${searched_anyway})
  if(NOT WENDWAY_CORE_ONLY)
    list(APPEND flags -pthread)
  endif()
  set(${variable} ${flags} -lm PARENT_SCOPE)
endfunction()

# For find_package.
wendway_link_flags(library_link_flags ${WENDWAY_CODECS_LDFLAGS})
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/wendway)
target_link_libraries(wendway_static INTERFACE "$<INSTALL_INTERFACE:${library_link_flags}>")
write_basic_package_version_file(wendway-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT wendway NAMESPACE wendway:: FILE wendway-targets.cmake DESTINATION ${package_folder})
install(FILES cmake/wendway-config.cmake ${PROJECT_BINARY_DIR}/wendway-config-version.cmake
  DESTINATION ${package_folder})

# For pkg-config.
set(pc_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${pc_folder}
  OUTPUT_VARIABLE pc_to_headers)
wendway_link_flags(pc_static_flags ${WENDWAY_CODECS_STATIC_LDFLAGS})
list(JOIN pc_static_flags " " pc_static_flags)
configure_file(cmake/wendway.pc.in wendway.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/wendway.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(TARGET wendway_cli)
  # It holds the static library. The search path serves only codecs outside the system's folders.
  set_target_properties(wendway_cli wendway_shared PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS wendway_cli)
  install(DIRECTORY docs examples TYPE DOC PATTERN CMakeLists.txt EXCLUDE)
endif()

if(TARGET wendway_manual)
  set(manual ${PROJECT_BINARY_DIR}/cli/wendway)
  set(data ${CMAKE_INSTALL_DATADIR})
  install(FILES ${manual}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${manual}.bash DESTINATION ${data}/bash-completion/completions RENAME wendway)
  install(FILES ${manual}.zsh DESTINATION ${data}/zsh/site-functions RENAME _wendway)
  install(FILES ${manual}.fish DESTINATION ${data}/fish/vendor_completions.d)
endif()
