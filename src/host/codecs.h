/* Compression from libdeflate, liblz4 and libxxhash. */
#ifndef WW_HOST_CODECS_H
#define WW_HOST_CODECS_H

#include "wendway/codecs.h"

extern const ww_codecs ww_native_codecs;

#endif
