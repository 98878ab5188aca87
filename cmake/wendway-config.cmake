# Gives wendway::wendway, which is static, and wendway::shared.
include("${CMAKE_CURRENT_LIST_DIR}/wendway-targets.cmake")
