/* split into equal parts along one axis. */
#include "view.h"

static opc_fault check(const opc_params *p) {
    const opc_tensor *x = &p->inputs[0];
    const int32_t parts = opc_int(p, "num_splits");
    OPC_REQUIRE(opc_has_axis(x, opc_int(p, "axis")), "the input has no such axis");
    const int32_t axis = opc_resolve_axis(x, opc_int(p, "axis"));
    OPC_REQUIRE(parts >= 1 && x->shape[axis] % parts == 0, "the axis does not split into so many equal parts");
    OPC_REQUIRE(p->output_count == parts, "each part needs an output");
    opc_tensor part = *x;
    part.shape[axis] /= parts;
    for (int32_t i = 0; i < parts; i++) {
        OPC_CHECK(opc_check_stored_alike(x, &p->outputs[i]));
        OPC_REQUIRE(opc_same_shape(&p->outputs[i], &part), OPC_WRONG_OUTPUT_SHAPE);
    }
    return NULL;
}

/* From the axis inwards the input is made of blocks, which go to the outputs in turn. */
static void run(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *x = &p->inputs[0];
    const opc_axis cut = opc_axis_at(&p->output, opc_resolve_axis(x, opc_int(p, "axis")));
    const int32_t size = cut.length * cut.step;
    for (int32_t block = 0; block < x->size / size; block++) {
        void *part = b->outputs[block % p->output_count];
        opc_copy(x, part, block / p->output_count * size, b->inputs[0], block * size, size);
    }
}

const opc_operator opc_split = {
    .names = OPC_NAMES("split"),
    .min_inputs = 1,
    .max_inputs = 1,
    .several_outputs = true,
    .dtypes_by_name = OPC_COPIED_DTYPES,
    .check = check,
    .run = run,
};
