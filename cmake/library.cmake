# The library: wendway::wendway (static) and wendway::shared.

wendway_sources(library_sources src/base src/grid src/voxel src/contour src/tour src/maze)
set(library_dependencies m)

if(NOT WENDWAY_CORE_ONLY)
  wendway_sources(portable_sources src/text src/map src/formats src/draw)
  wendway_sources(host_sources src/host)
  set_source_files_properties(${host_sources} PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
  list(APPEND library_sources ${portable_sources} ${host_sources})

  find_package(Threads REQUIRED)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(WENDWAY_CODECS REQUIRED IMPORTED_TARGET libdeflate liblz4 libxxhash libpng
    libjpeg yaml-0.1)
  list(APPEND library_dependencies PkgConfig::WENDWAY_CODECS Threads::Threads)
endif()

function(wendway_objects name)
  add_library(${name} OBJECT ${library_sources})
  target_include_directories(${name} PRIVATE include src)
  target_link_libraries(${name} PRIVATE ${library_dependencies})
endfunction()

wendway_objects(wendway_objects)
add_library(wendway_static STATIC $<TARGET_OBJECTS:wendway_objects>)
if(WIN32)
  # Objects marked for export would make every program that links them export them too.
  wendway_objects(wendway_dll_objects)
  target_compile_definitions(wendway_dll_objects PRIVATE WW_BUILDING_SHARED)
  add_library(wendway_shared SHARED $<TARGET_OBJECTS:wendway_dll_objects>)
  target_link_options(wendway_shared PRIVATE -static-libgcc) # one DLL to ship, not two
else()
  add_library(wendway_shared SHARED $<TARGET_OBJECTS:wendway_objects>)
endif()

foreach(library wendway_static wendway_shared)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME wendway)
  target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${library} PRIVATE "$<BUILD_INTERFACE:${library_dependencies}>")
endforeach()
set_target_properties(wendway_static PROPERTIES EXPORT_NAME wendway)
set_target_properties(wendway_shared PROPERTIES EXPORT_NAME shared
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

add_library(wendway::wendway ALIAS wendway_static)
add_library(wendway::shared ALIAS wendway_shared)
