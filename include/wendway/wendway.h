/* All of Wendway. Each header below states the whole contract of its functions. */
#ifndef WENDWAY_WENDWAY_H
#define WENDWAY_WENDWAY_H

#include "wendway/base.h"
#include "wendway/batch.h"
#include "wendway/blocks.h"
#include "wendway/cave.h"
#include "wendway/codecs.h"
#include "wendway/field.h"
#include "wendway/files.h"
#include "wendway/follower.h"
#include "wendway/goal.h"
#include "wendway/grid.h"
#include "wendway/host.h"
#include "wendway/level.h"
#include "wendway/map.h"
#include "wendway/map_picture.h"
#include "wendway/map_search.h"
#include "wendway/maze.h"
#include "wendway/physics.h"
#include "wendway/picture.h"
#include "wendway/planner.h"
#include "wendway/prepare.h"
#include "wendway/printer.h"
#include "wendway/quest.h"
#include "wendway/route.h"
#include "wendway/saves.h"
#include "wendway/tour.h"
#include "wendway/world.h"
#include "wendway/world_batch.h"

#endif
