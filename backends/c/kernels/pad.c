/* pad. */
#include <math.h>

#include "padding.h"

#define MAX_RANK 5

static opc_fault check(const opc_params *p) {
    const opc_tensor *x = &p->inputs[0], *y = &p->output;
    OPC_REQUIRE(x->rank >= 1 && x->rank <= MAX_RANK, "pad takes 1 to 5 axes");
    OPC_REQUIRE(p->pad_rank == x->rank, "pads needs one pair for each axis");
    OPC_REQUIRE(p->pad_mode != OPC_PAD_CLIPPED, "only pools clip");
    OPC_CHECK(opc_check_stored_alike(x, y));
    OPC_REQUIRE(x->dtype != OPC_INT64 || fabsf(p->pad_value) <= 0x1p61f, "the value is too large");
    bool output_fits = y->rank == x->rank;
    for (int32_t axis = 0; axis < x->rank; axis++) {
        const int64_t before = p->pads[axis][0], after = p->pads[axis][1];
        OPC_CHECK(opc_check_padding(p->pad_mode, x->shape[axis], before, after));
        output_fits = output_fits && y->shape[axis] == before + x->shape[axis] + after;
    }
    return output_fits ? NULL : OPC_WRONG_OUTPUT_SHAPE;
}

/* The input element that output element `i` copies, or OPC_FILLED. */
static int32_t source_of(const opc_params *p, int32_t i) {
    const opc_tensor *x = &p->inputs[0], *y = &p->output;
    int32_t source = 0, step = 1;
    for (int32_t axis = x->rank - 1; axis >= 0; axis--) {
        const int32_t position = i % y->shape[axis] - p->pads[axis][0];
        source = opc_advance(source, opc_padded_index(p->pad_mode, x->shape[axis], position), step);
        step *= x->shape[axis];
        i /= y->shape[axis];
    }
    return source;
}

static void run_float(const opc_params *p, const float *x, float *y) {
    const float fill = opc_float_fill(p);
    for (int32_t i = 0; i < p->output.size; i++) {
        const int32_t source = source_of(p, i);
        y[i] = source == OPC_FILLED ? fill : x[source];
    }
}

static void run_integer(const opc_params *p, const void *x, void *y) {
    const opc_range range = opc_range_of(p->output.dtype);
    const int32_t fill = opc_integer_fill(p);
    for (int32_t i = 0; i < p->output.size; i++) {
        const int32_t source = source_of(p, i);
        opc_store(&p->output, y, i, source == OPC_FILLED ? fill : opc_load(&p->inputs[0], x, source), range);
    }
}

static void run_int64(const opc_params *p, const int64_t *x, int64_t *y) {
    int64_t fill = p->pad_mode == OPC_PAD_CONSTANT ? llroundf(p->pad_value) : 0;
    if (p->pad_mode == OPC_PAD_MAX_NEGATIVE) fill = INT64_MIN;
    if (p->pad_mode == OPC_PAD_MAX_POSITIVE) fill = INT64_MAX;
    for (int32_t i = 0; i < p->output.size; i++) {
        const int32_t source = source_of(p, i);
        y[i] = source == OPC_FILLED ? fill : x[source];
    }
}

static void run(const opc_params *p, const opc_buffers *b) {
    if (opc_is_float(&p->output)) run_float(p, b->inputs[0], b->output);
    else if (p->output.dtype == OPC_INT64) run_int64(p, b->inputs[0], b->output);
    else run_integer(p, b->inputs[0], b->output);
}

const opc_operator opc_pad = {
    .names = OPC_NAMES("pad"),
    .min_inputs = 1,
    .max_inputs = 1,
    .check = check,
    .run = run,
};
