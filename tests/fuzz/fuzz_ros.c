/* The YAML file of a ROS map. Its folder does not exist and no input may name another, so no image
 * is opened. */
#include "fuzz/harness.h"
#include "host/ros_map.h"

FUZZ(bytes, size) {
    if (size && (memchr(bytes, '/', size) || memchr(bytes, '\\', size)))
        return;
    ww_read_options options = ww_read_defaults();
    ww_map *map = NULL;
    ww_error error;
    ww_span yaml = {(const char *)bytes, size};
    promise(!succeeded(
        ww_ros_map_open(fuzz_host(), "no-folder/map.yaml", yaml, &options, &map, &error), &error));
}
