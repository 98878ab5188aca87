/* All that the command, Python and JavaScript may call: the public API, and this folder. */
#ifndef WENDWAY_INTERNAL_FACES_H
#define WENDWAY_INTERNAL_FACES_H

#include "wendway/internal/drawing.h"
#include "wendway/internal/map_tools.h"
#include "wendway/internal/option_tables.h"
#include "wendway/internal/player_tools.h"
#include "wendway/internal/printer.h"
#include "wendway/internal/world_tools.h"
#include "wendway/wendway.h"

#endif
