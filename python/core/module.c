/* wendway._core: the library's calls, for the package's classes to use. */
#include "conversions.h"

ww_host native_host;

PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "wendway._core",
                                     .m_size = -1};
    PyMethodDef *areas[] = {map_functions,       step_functions,    field_functions,
                            grid_functions,      route_functions,   world_functions,
                            plan_functions,      tour_functions,    contour_functions,
                            generator_functions, picture_functions, grid_kind_functions};
    native_host = ww_host_native();
    PyObject *module = PyModule_Create(&definition);
    bool is_whole = module && add_handle_type(module) &&
                    PyModule_AddStringConstant(module, "version", ww_version()) == 0;
    for (size_t i = 0; is_whole && i < sizeof areas / sizeof(PyMethodDef *); i++)
        is_whole = PyModule_AddFunctions(module, areas[i]) == 0;
    if (!is_whole)
        Py_CLEAR(module);
    return module;
}
