/* concatenation along one axis. */
#include "view.h"

static bool agree_off_axis(const opc_tensor *a, const opc_tensor *b, int32_t joined) {
    bool same = a->rank == b->rank;
    for (int32_t axis = 0; axis < a->rank; axis++) same = same && (axis == joined || a->shape[axis] == b->shape[axis]);
    return same;
}

static opc_fault check(const opc_params *p) {
    const opc_tensor *first = &p->inputs[0], *y = &p->output;
    OPC_REQUIRE(opc_has_axis(first, p->axis), "the inputs have no such axis");
    const int32_t axis = opc_resolve_axis(first, p->axis);
    int64_t length = 0;
    for (int32_t i = 0; i < p->input_count; i++) {
        const opc_tensor *x = &p->inputs[i];
        OPC_REQUIRE(opc_is_per_tensor(x), OPC_ONLY_WEIGHTS_PER_CHANNEL);
        OPC_CHECK(opc_check_stored_alike(x, y));
        OPC_REQUIRE(agree_off_axis(first, x, axis), "the inputs' shapes may differ only along the axis");
        length += x->shape[axis];
    }
    return agree_off_axis(first, y, axis) && y->shape[axis] == length ? NULL : OPC_WRONG_OUTPUT_SHAPE;
}

/* From the axis inwards a tensor is made of blocks, and the output takes one from each input in turn. */
static void run(const opc_params *p, const opc_buffers *b) {
    const int32_t axis = opc_resolve_axis(&p->output, p->axis);
    for (int32_t block = 0, written = 0; written < p->output.size; block++) {
        for (int32_t i = 0; i < p->input_count; i++) {
            const opc_axis joined = opc_axis_at(&p->inputs[i], axis);
            const int32_t size = joined.length * joined.step;
            opc_copy(&p->output, b->output, written, b->inputs[i], block * size, size);
            written += size;
        }
    }
}

const opc_operator opc_concatenation = {
    .names = OPC_NAMES("concatenation"),
    .min_inputs = 1,
    .max_inputs = OPC_MAX_INPUTS,
    .dtypes_by_name = OPC_COPIED_DTYPES,
    .check = check,
    .run = run,
};
