/* Worlds in the format registry. */
#ifndef WW_FORMATS_MINECRAFT_FORMATS_H
#define WW_FORMATS_MINECRAFT_FORMATS_H

#include "formats/format.h"

/* Only its content tells one kind of schematic from another, so each of these reads any of them. */
extern const ww_format ww_schem_format, ww_litematic_format, ww_structure_format,
    ww_schematic_format, ww_anvil_format;

#endif
