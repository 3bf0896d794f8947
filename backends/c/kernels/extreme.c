/* The greatest or the least values along axes, and their positions. Among equal values the first one wins. */
#include <math.h>

#include "float16.h"
#include "reduction.h"

static bool holds_reals(const opc_tensor *x) { return opc_is_float(x) || x->dtype == OPC_FLOAT16; }

static double real_at(const opc_tensor *x, const void *data, int32_t i) {
    return opc_is_float(x) ? ((const float *)data)[i] : opc_from_float16(((const uint16_t *)data)[i]);
}

static bool is_nan(const opc_tensor *x, const void *data, int32_t i) {
    return holds_reals(x) && isnan(real_at(x, data, i));
}

/* Whether element i is greater than element j. Beside NaN it is not. */
static bool exceeds(const opc_tensor *x, const void *data, int32_t i, int32_t j) {
    if (holds_reals(x)) return real_at(x, data, i) > real_at(x, data, j);
    if (x->dtype == OPC_BOOL) return ((const uint8_t *)data)[i] > ((const uint8_t *)data)[j];
    return opc_load(x, data, i) > opc_load(x, data, j);
}

static void store_position(const opc_tensor *y, void *data, int32_t i, int32_t position) {
    if (y->dtype == OPC_INT64) ((int64_t *)data)[i] = position;
    else opc_store(y, data, i, position, opc_range_of(y->dtype));
}

static opc_fault check_scale(const opc_tensor *x) {
    return opc_is_narrow(x) == opc_is_quantized(x) ? NULL : "narrow integers need a scale here, and others have none";
}

static opc_fault check_extreme(const opc_params *p) {
    const opc_tensor *x = &p->inputs[0];
    OPC_REQUIRE(x->dtype == OPC_BOOL || !opc_is(p, "reduce_all"), "reduce_all takes only bool");
    OPC_CHECK(opc_check_total_types(x, &p->output));
    OPC_CHECK(opc_check_stored_alike(x, &p->output));
    return opc_check_reduced_axes(p);
}

static void run_extreme(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *x = &p->inputs[0];
    const void *data = b->inputs[0];
    const bool greatest = opc_is(p, "reduce_max");
    opc_view results = {0}, terms = {0};
    opc_divide_axes(p, &results, &terms);
    for (int32_t i = 0; i < p->output.size; i++) {
        int32_t best = terms.start = opc_view_index(&results, i);
        for (int32_t k = 1; k < opc_view_size(&terms); k++) {
            const int32_t at = opc_view_index(&terms, k);
            if (is_nan(x, data, at) || (greatest ? exceeds(x, data, at, best) : exceeds(x, data, best, at))) best = at;
        }
        opc_copy(x, b->output, i, data, best, 1);
    }
}

static opc_fault check_arg_extreme(const opc_params *p) {
    const opc_tensor *x = &p->inputs[0], *y = &p->output;
    OPC_REQUIRE(x->dtype != OPC_INT16 && x->dtype != OPC_INT64, "the operator takes neither int16 nor int64");
    OPC_CHECK(check_scale(x));
    OPC_REQUIRE(y->dtype == OPC_INT32 || y->dtype == OPC_INT64, "a position is int32 or int64");
    OPC_REQUIRE(!opc_is_quantized(y), "a position has no scale");
    OPC_REQUIRE(opc_has_axis(x, opc_int(p, "axis")), "there is no such axis");
    opc_view results = {0};
    for (int32_t axis = 0; axis < x->rank; axis++) {
        if (axis != opc_resolve_axis(x, opc_int(p, "axis"))) opc_add_axis(&results, opc_axis_at(x, axis));
    }
    return opc_has_shape_of(y, &results) ? NULL : OPC_WRONG_OUTPUT_SHAPE;
}

static void run_arg_extreme(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *x = &p->inputs[0];
    const opc_axis axis = opc_axis_at(x, opc_resolve_axis(x, opc_int(p, "axis")));
    const bool greatest = opc_is(p, "arg_max");
    for (int32_t i = 0; i < p->output.size; i++) {
        const int32_t start = opc_row_start(axis, i);
        int32_t found = 0;
        for (int32_t k = 1; k < axis.length; k++) {
            const int32_t at = start + k * axis.step, best = start + found * axis.step;
            if (greatest ? exceeds(x, b->inputs[0], at, best) : exceeds(x, b->inputs[0], best, at)) found = k;
        }
        store_position(&p->output, b->output, i, found);
    }
}

static opc_fault check_top_k(const opc_params *p) {
    const opc_tensor *x = &p->inputs[0], *positions = &p->outputs[1];
    OPC_REQUIRE(p->output_count == 2, "top_k gives values and positions");
    OPC_REQUIRE(x->rank >= 1, "top_k needs an axis");
    OPC_CHECK(check_scale(x));
    OPC_CHECK(opc_check_stored_alike(x, &p->output));
    const int32_t k = opc_int(p, "k"), length = x->shape[x->rank - 1];
    OPC_REQUIRE(k >= 1 && k <= length, "k must be from 1 to the last axis's length");
    OPC_REQUIRE(positions->dtype == OPC_INT32 || positions->dtype == OPC_INT16, "a position is int32 or int16");
    OPC_REQUIRE(!opc_is_quantized(positions), "a position has no scale");
    OPC_REQUIRE(length <= opc_range_of(positions->dtype).max, "the positions' dtype cannot count the last axis");
    opc_tensor top = *x;
    top.shape[x->rank - 1] = k;
    return opc_same_shape(&p->output, &top) && opc_same_shape(positions, &top) ? NULL : OPC_WRONG_OUTPUT_SHAPE;
}

/* Whether element i comes before element j in descending order, with NaN last. */
static bool precedes(const opc_tensor *x, const void *data, int32_t i, int32_t j) {
    if (is_nan(x, data, i) != is_nan(x, data, j)) return is_nan(x, data, j);
    return exceeds(x, data, i, j) || (i < j && !exceeds(x, data, j, i));
}

/* Each place takes the first in that order of the elements that come after the last one taken. */
static void run_top_k(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *x = &p->inputs[0];
    const void *data = b->inputs[0];
    const int32_t k = opc_int(p, "k"), length = x->shape[x->rank - 1];
    for (int32_t i = 0, taken = 0; i < p->output.size; i++) {
        const int32_t start = i / k * length;
        int32_t best = -1;
        for (int32_t at = start; at < start + length; at++) {
            const bool is_left = i % k == 0 || precedes(x, data, taken, at);
            if (is_left && (best < 0 || precedes(x, data, at, best))) best = at;
        }
        taken = best;
        opc_copy(x, b->output, i, data, taken, 1);
        store_position(&p->outputs[1], b->outputs[1], i, taken - start);
    }
}

const opc_operator opc_extreme = {
    .names = OPC_NAMES("reduce_max", "reduce_min", "reduce_all"),
    .min_inputs = 1,
    .max_inputs = 1,
    .dtypes_by_name = OPC_DTYPES_OF_VERSION_1 | OPC_DTYPE(OPC_BOOL) | OPC_DTYPE(OPC_FLOAT16),
    .check = check_extreme,
    .run = run_extreme,
};

const opc_operator opc_arg_extreme = {
    .names = OPC_NAMES("arg_max", "arg_min"),
    .min_inputs = 1,
    .max_inputs = 1,
    .dtypes_by_name = OPC_DTYPES_OF_VERSION_1 | OPC_DTYPE(OPC_BOOL),
    .check = check_arg_extreme,
    .run = run_arg_extreme,
};

const opc_operator opc_top_k = {
    .names = OPC_NAMES("top_k"),
    .min_inputs = 1,
    .max_inputs = 1,
    .several_outputs = true,
    .dtypes_by_name = OPC_DTYPES_OF_VERSION_1,
    .check = check_top_k,
    .run = run_top_k,
};
