# Compiler settings for every target of ours. None of them reaches a program that links the library.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Fused multiply-adds would make results differ between processors.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow -Wvla
  -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wundef)
if(WENDWAY_WERROR)
  add_compile_options(-Werror)
endif()
if(WENDWAY_SANITIZE)
  add_compile_options(-fsanitize=${WENDWAY_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${WENDWAY_SANITIZE})
endif()

# Sets `variable` to every C file under the given folders.
function(wendway_sources variable)
  list(TRANSFORM ARGN APPEND "/*.c" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${patterns})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()
