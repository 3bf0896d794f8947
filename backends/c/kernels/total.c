/* sum and reduce_prod over some axes, and cumsum along one. */
#include <math.h>

#include "fixed_point.h"
#include "float16.h"
#include "reduction.h"

#define RUNNING_SUM_BITS 19

/* Store the low bits of a plain integer. */
static void store_wrapped(const opc_tensor *y, void *data, int32_t i, uint64_t value) {
    if (y->dtype == OPC_INT32) ((uint32_t *)data)[i] = (uint32_t)value;
    else ((uint64_t *)data)[i] = value;
}

static void store_quantized(const opc_tensor *y, void *data, int32_t i, int64_t steps) {
    opc_store(y, data, i, y->zero_point + steps, opc_range_of(y->dtype));
}

static opc_fault check_reduction(const opc_params *p) {
    const opc_tensor *x = &p->inputs[0];
    OPC_CHECK(opc_check_total_types(x, &p->output));
    OPC_REQUIRE((x->dtype != OPC_UINT8 && x->dtype != OPC_FLOAT16) || opc_is(p, "sum"), "only sum takes this dtype");
    return opc_check_reduced_axes(p);
}

static float total_float(const float *x, const opc_view *terms, bool multiplies) {
    double total = x[terms->start];
    for (int32_t i = 1; i < opc_view_size(terms); i++) {
        const double term = x[opc_view_index(terms, i)];
        total = multiplies ? total * term : total + term;
    }
    return (float)total;
}

static uint16_t sum_float16(const uint16_t *x, const opc_view *terms) {
    double sum = 0;
    for (int32_t i = 0; i < opc_view_size(terms); i++) sum += opc_from_float16(x[opc_view_index(terms, i)]);
    return opc_to_float16(sum);
}

static uint64_t total_plain(const opc_tensor *x, const void *data, const opc_view *terms, bool multiplies) {
    uint64_t total = (uint64_t)opc_load(x, data, terms->start);
    for (int32_t i = 1; i < opc_view_size(terms); i++) {
        const uint64_t term = (uint64_t)opc_load(x, data, opc_view_index(terms, i));
        total = multiplies ? total * term : total + term;
    }
    return total;
}

static int64_t sum_quantized(const opc_params *p, const void *data, const opc_view *terms) {
    const opc_tensor *x = &p->inputs[0];
    int64_t sum = 0;
    for (int32_t i = 0; i < opc_view_size(terms); i++) {
        sum += opc_load(x, data, opc_view_index(terms, i)) - x->zero_point;
    }
    return opc_rescale_double_rounding(sum, opc_rescale_of((double)x->scale / p->output.scale));
}

/* x * m with a multiplier of 16 bits, ties upward, and saturated to int32. |x| is at most 2^46. */
static int64_t rescale_product(int64_t x, opc_rescale m) {
    const int64_t product = x * opc_clamp(opc_shift_half_up(m.multiplier, 16), 0, INT16_MAX);
    const int right = 15 - (int)m.shift;
    if (right > 0) return opc_clamp(opc_shift_half_up(product, right), INT32_MIN, INT32_MAX);
    return (int64_t)fmin(fmax(ldexp((double)product, -right), INT32_MIN), INT32_MAX);
}

/* Each factor bears an equal share of the output's scale, so that the running product stays small. */
static int64_t product_quantized(const opc_params *p, const void *data, const opc_view *terms) {
    const opc_tensor *x = &p->inputs[0];
    const int32_t count = opc_view_size(terms);
    const opc_rescale share = opc_rescale_of(x->scale / pow(p->output.scale, 1.0 / count));
    int64_t product = opc_load(x, data, terms->start) - x->zero_point;
    for (int32_t i = 1; i < count; i++) {
        product = rescale_product(product * (opc_load(x, data, opc_view_index(terms, i)) - x->zero_point), share);
    }
    return rescale_product(product, share);
}

static void run_reduction(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *y = &p->output;
    const void *x = b->inputs[0];
    const bool multiplies = opc_is(p, "reduce_prod");
    opc_view totals = {0}, terms = {0};
    opc_divide_axes(p, &totals, &terms);
    for (int32_t i = 0; i < y->size; i++) {
        terms.start = opc_view_index(&totals, i);
        if (opc_is_float(y)) ((float *)b->output)[i] = total_float(x, &terms, multiplies);
        else if (y->dtype == OPC_FLOAT16) ((uint16_t *)b->output)[i] = sum_float16(x, &terms);
        else if (!opc_is_quantized(y)) store_wrapped(y, b->output, i, total_plain(y, x, &terms, multiplies));
        else store_quantized(y, b->output, i, (multiplies ? product_quantized : sum_quantized)(p, x, &terms));
    }
}

static opc_fault check_cumsum(const opc_params *p) {
    const opc_tensor *x = &p->inputs[0];
    OPC_CHECK(opc_check_total_types(x, &p->output));
    OPC_REQUIRE(!opc_is_narrow(x) || x->dtype == OPC_INT8, "cumsum takes float32, int8, int32 or int64");
    OPC_REQUIRE(opc_has_axis(x, opc_int(p, "axis")), "there is no such axis");
    return opc_same_shape(x, &p->output) ? NULL : OPC_WRONG_OUTPUT_SHAPE;
}

static void running_float(const opc_buffers *b, int32_t at, opc_axis row, bool exclusive) {
    const float *x = b->inputs[0];
    double before = 0;
    for (int32_t i = 0; i < row.length; i++, at += row.step) {
        ((float *)b->output)[at] = (float)(exclusive ? before : before + x[at]);
        before += x[at];
    }
}

static void running_integers(const opc_params *p, const opc_buffers *b, int32_t at, opc_axis row, bool exclusive) {
    const opc_tensor *x = &p->inputs[0], *y = &p->output;
    const double ratio = opc_is_quantized(x) ? (double)x->scale / y->scale : 0;
    const opc_rescale m = opc_rescale_of(ldexp(ratio, -RUNNING_SUM_BITS));
    uint64_t before = 0;
    for (int32_t i = 0; i < row.length; i++, at += row.step) {
        const uint64_t after = before + (uint64_t)(opc_load(x, b->inputs[0], at) - x->zero_point);
        const uint64_t sum = exclusive ? before : after;
        if (!opc_is_quantized(y)) store_wrapped(y, b->output, at, sum);
        else store_quantized(y, b->output, at, opc_rescale_double_rounding((int64_t)(sum << RUNNING_SUM_BITS), m));
        before = after;
    }
}

static void run_cumsum(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *x = &p->inputs[0];
    const opc_axis axis = opc_axis_at(x, opc_resolve_axis(x, opc_int(p, "axis")));
    const bool reverse = opc_int(p, "reverse"), exclusive = opc_int(p, "exclusive");
    const opc_axis row = {axis.length, reverse ? -axis.step : axis.step};
    for (int32_t i = 0; i < x->size / axis.length; i++) {
        const int32_t first = opc_row_start(axis, i) + (reverse ? (axis.length - 1) * axis.step : 0);
        if (opc_is_float(x)) running_float(b, first, row, exclusive);
        else running_integers(p, b, first, row, exclusive);
    }
}

const opc_operator opc_total = {
    .names = OPC_NAMES("sum", "reduce_prod"),
    .min_inputs = 1,
    .max_inputs = 1,
    .dtypes_by_name = OPC_DTYPES_OF_VERSION_1 | OPC_DTYPE(OPC_FLOAT16),
    .check = check_reduction,
    .run = run_reduction,
};

const opc_operator opc_cumsum = {
    .names = OPC_NAMES("cumsum"),
    .min_inputs = 1,
    .max_inputs = 1,
    .dtypes_by_name = OPC_DTYPES_OF_VERSION_1,
    .check = check_cumsum,
    .run = run_cumsum,
};
