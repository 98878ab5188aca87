/* The occupancy maps of ROS's map server: a YAML file that names an image. */
#ifndef WW_HOST_ROS_MAP_H
#define WW_HOST_ROS_MAP_H

#include "formats/format.h"

/* `yaml` is the content of the file at `path`. Only free cells are floor. */
ww_status ww_ros_map_open(const ww_host *host, const char *path, ww_span yaml,
                          const ww_read_options *options, ww_map **map, ww_error *error);

#endif
