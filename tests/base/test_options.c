/* What the declarations of options give: defaults, checks, the layout's stamp, and spellings. */
#include <stdio.h>

#include "support/check.h"
#include "wendway/internal/faces.h"

static ww_status route_with(const ww_route_options *options, ww_error *error) {
    ww_grid *grid;
    ww_search *search;
    ww_route route;
    assert_ok(ww_grid_create(NULL, 2, 2, 1, &grid, NULL));
    assert_ok(ww_search_create(grid, &search, NULL));
    ww_status status =
        ww_grid_route(search, (ww_point){0, 0}, (ww_point){1, 1}, options, &route, error);
    ww_search_destroy(search);
    ww_grid_destroy(grid);
    return status;
}

/* The same struct in two versions: the second has a flag more, in what was padding. */
// clang-format off
#define BEFORE(OPTION) OPTION(LAYOUT)(before) OPTION(FLAG)(one, false, "")
#define AFTER(OPTION) OPTION(LAYOUT)(after) OPTION(FLAG)(one, false, "") OPTION(FLAG)(two, true, "")
typedef struct before { BEFORE(WW_MEMBER) } before;
typedef struct after { AFTER(WW_MEMBER) } after;
// clang-format on
WW_DEFAULTS(before, before_defaults, BEFORE);
WW_DEFAULTS(after, after_defaults, AFTER);

TEST(a_struct_of_another_layout_is_refused) {
    assert_int_equal(sizeof(before), sizeof(after));
    assert_int_not_equal(before_defaults().layout, after_defaults().layout);

    ww_error error;
    ww_route_options options = ww_route_defaults();
    assert_ok(route_with(&options, &error));
    options.layout--;
    assert_refused(route_with(&options, &error), &error, WW_BAD_ARGUMENT, "another version");
    options.layout = 0;
    assert_refused(route_with(&options, &error), &error, WW_BAD_ARGUMENT, "defaults function");
}

TEST(declared_ranges_are_checked) {
    ww_error error;
    ww_route_options options = ww_route_defaults();
    options.max_ms = NAN;
    assert_refused(route_with(&options, &error), &error, WW_BAD_ARGUMENT, "`max_ms` must be 0 or");
    options = ww_route_defaults();
    options.movement.corners = WW_CORNERS_ALWAYS + 1;
    assert_refused(route_with(&options, &error), &error, WW_BAD_ARGUMENT, "never|one|always");
}

TEST(messages_take_each_face_s_spelling) {
    static const char *const expected[] = {
        [WW_FACE_COMMAND] = "--max-drop, --no-gap-jumps, --costs '<=wall', --return, `other` `",
        [WW_FACE_PYTHON] = "max_drop, gap_jumps=False, costs='<=wall', closed=True, `other` `",
        [WW_FACE_JAVASCRIPT] =
            "maxDrop, gapJumps: false, costs: '<=wall', closed: true, `other` `"};
    for (ww_face face = WW_FACE_COMMAND; face <= WW_FACE_JAVASCRIPT; face++) {
        ww_error error = {
            WW_BAD_ARGUMENT,
            "`max_drop`, `gap_jumps=false`, `costs=<=wall`, `closed=true`, `other` `"};
        ww_respell_message(&error, face);
        assert_string_equal(error.message, expected[face]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_struct_of_another_layout_is_refused),
        cmocka_unit_test(declared_ranges_are_checked),
        cmocka_unit_test(messages_take_each_face_s_spelling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
