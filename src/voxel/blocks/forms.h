/* Block forms for hot loops. Whatever depends only on a block's form can be worked out once for
 * each of the WW_FORM_COUNT forms and looked up by ww_form_index. */
#ifndef WW_VOXEL_BLOCKS_FORMS_H
#define WW_VOXEL_BLOCKS_FORMS_H

#include "base/compiler.h"
#include "voxel/blocks/generated/counts.h"
#include "wendway/blocks.h"

enum { WW_FORM_AIR, WW_FORM_FOREIGN, WW_FORM_UNKNOWN };

extern const uint16_t ww_form_of_state[WW_STATE_COUNT];
extern const ww_block_form ww_forms[WW_FORM_COUNT];
extern const ww_shape_box ww_shape_boxes[];

WW_INLINE unsigned ww_form_index(ww_block block) {
    if (WW_LIKELY(block < WW_STATE_COUNT))
        return ww_form_of_state[block];
    return block == WW_BLOCK_UNKNOWN ? WW_FORM_UNKNOWN : WW_FORM_FOREIGN;
}

WW_INLINE const ww_block_form *ww_form(ww_block block) {
    return &ww_forms[ww_form_index(block)];
}

WW_INLINE uint32_t ww_traits(ww_block block) {
    return ww_form(block)->traits;
}

WW_INLINE const ww_shape_box *ww_boxes(const ww_block_form *form) {
    return &ww_shape_boxes[form->shape];
}

#endif
