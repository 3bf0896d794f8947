/* gather along one axis. */
#include "view.h"

static int32_t axis_of(const opc_params *p) { return opc_resolve_axis(&p->inputs[0], opc_int(p, "axis")); }

/* The output has x's axes, with those of the indices, less the batch axes, in place of the one that is gathered. */
static bool output_fits(const opc_params *p, int32_t axis, int32_t batch_dims) {
    const opc_tensor *x = &p->inputs[0], *indices = &p->inputs[1], *y = &p->output;
    const int32_t inserted = indices->rank - batch_dims;
    bool fits = y->rank == x->rank - 1 + inserted;
    for (int32_t i = 0; fits && i < y->rank; i++) {
        if (i < axis) fits = y->shape[i] == x->shape[i];
        else if (i < axis + inserted) fits = y->shape[i] == indices->shape[batch_dims + i - axis];
        else fits = y->shape[i] == x->shape[i - inserted + 1];
    }
    return fits;
}

static opc_fault check(const opc_params *p) {
    const opc_tensor *x = &p->inputs[0], *indices = &p->inputs[1];
    const int32_t batch_dims = opc_int(p, "batch_dims");
    OPC_CHECK(opc_check_stored_alike(x, &p->output));
    OPC_REQUIRE((indices->dtype == OPC_INT32 || indices->dtype == OPC_INT64) && !opc_is_quantized(indices),
                "the indices must be plain int32 or int64");
    OPC_REQUIRE(opc_has_axis(x, opc_int(p, "axis")), "the input has no such axis");
    OPC_REQUIRE(batch_dims >= 0 && batch_dims <= axis_of(p) && batch_dims <= indices->rank, "too many batch axes");
    for (int32_t i = 0; i < batch_dims; i++) OPC_REQUIRE(indices->shape[i] == x->shape[i], "the batch axes differ");
    return output_fits(p, axis_of(p), batch_dims) ? NULL : OPC_WRONG_OUTPUT_SHAPE;
}

static opc_fault check_values(const opc_params *p, const opc_buffers *b) {
    const int32_t length = p->inputs[0].shape[axis_of(p)];
    for (int32_t i = 0; i < p->inputs[1].size; i++) {
        const int64_t index = opc_load(&p->inputs[1], b->inputs[1], i);
        OPC_REQUIRE(index >= 0 && index < length, "an index lies outside the axis");
    }
    return NULL;
}

static void run(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *x = &p->inputs[0], *indices = &p->inputs[1];
    const opc_axis gathered = opc_axis_at(x, axis_of(p));
    int32_t batches = 1, written = 0;
    for (int32_t i = 0; i < opc_int(p, "batch_dims"); i++) batches *= x->shape[i];
    const int32_t tables = x->size / (gathered.length * gathered.step), count = indices->size / batches;
    for (int32_t table = 0; table < tables; table++) {
        const int32_t batch = table / (tables / batches);
        for (int32_t i = 0; i < count; i++, written += gathered.step) {
            const int32_t row = table * gathered.length + (int32_t)opc_load(indices, b->inputs[1], batch * count + i);
            opc_copy(x, b->output, written, b->inputs[0], row * gathered.step, gathered.step);
        }
    }
}

const opc_operator opc_gather = {
    .names = OPC_NAMES("gather"),
    .min_inputs = 2,
    .max_inputs = 2,
    .dtypes_by_name = OPC_COPIED_DTYPES,
    .check = check,
    .check_values = check_values,
    .run = run,
};
