/* transpose: axis i of the output is axis perm[i] of the input. */
#include "view.h"

static opc_view transposed(const opc_params *p) {
    const opc_tensor *x = &p->inputs[0];
    opc_view view = {0};
    for (int32_t i = 0; i < x->rank; i++) opc_add_axis(&view, opc_axis_at(x, p->perm.values[i]));
    return view;
}

static opc_fault check(const opc_params *p) {
    const opc_tensor *x = &p->inputs[0];
    OPC_CHECK(opc_check_stored_alike(x, &p->output));
    OPC_REQUIRE(x->rank >= 1 && p->perm.count == x->rank, "perm needs one entry for each of 1 to 6 axes");
    for (int32_t axis = 0; axis < x->rank; axis++) {
        OPC_REQUIRE(p->perm.values[axis] >= 0 && opc_lists_axis(x, &p->perm, axis), "perm must name each axis, from 0");
    }
    const opc_view view = transposed(p);
    return opc_has_shape_of(&p->output, &view) ? NULL : OPC_WRONG_OUTPUT_SHAPE;
}

static void run(const opc_params *p, const opc_buffers *b) {
    const opc_view view = transposed(p);
    opc_copy_view(p, b, &view);
}

const opc_operator opc_transpose = {
    .names = OPC_NAMES("transpose"),
    .min_inputs = 1,
    .max_inputs = 1,
    .dtypes_by_name = OPC_COPIED_DTYPES,
    .check = check,
    .run = run,
};
