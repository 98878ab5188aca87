# `cpack` in the build folder makes one Debian package of all that is installed.

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Wendway authors" CACHE STRING "The maintainer of the Debian package")
set(CPACK_PACKAGE_DESCRIPTION "Wendway finds the way through text mazes, game maps, weighted terrain and
Minecraft saves. This package holds the command, the C library and its headers.")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian-layout.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON) # dependencies come from the binaries themselves
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
if(NOT WENDWAY_CORE_ONLY)
  # For linking the static library.
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "libdeflate-dev, liblz4-dev, libxxhash-dev, libpng-dev, libjpeg-dev, libyaml-dev")
endif()

include(CPack)
