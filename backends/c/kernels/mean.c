/* mean over some axes. */
#include "fixed_point.h"
#include "float16.h"
#include "reduction.h"

/* The first term of each mean, in the output's shape. */
static opc_view first_terms(const opc_params *p) {
    const opc_tensor *x = &p->inputs[0];
    opc_view view = {0};
    for (int32_t axis = 0; axis < x->rank; axis++) {
        if (!opc_lists_axis(x, &p->axes, axis)) opc_add_axis(&view, opc_axis_at(x, axis));
        else if (p->keep_dims) opc_add_axis(&view, (opc_axis){1, 0});
    }
    return view;
}

/* The terms of one mean. */
static opc_view terms_from(const opc_params *p, int32_t first) {
    const opc_tensor *x = &p->inputs[0];
    opc_view view = {.start = first};
    for (int32_t axis = 0; axis < x->rank; axis++) {
        if (opc_lists_axis(x, &p->axes, axis)) opc_add_axis(&view, opc_axis_at(x, axis));
    }
    return view;
}

static opc_fault check(const opc_params *p) {
    OPC_CHECK(opc_check_total_types(&p->inputs[0], &p->output));
    OPC_REQUIRE(p->axes.count >= 1, "mean needs an axis");
    OPC_CHECK(opc_check_axis_list(&p->inputs[0], &p->axes));
    const opc_view means = first_terms(p);
    return opc_has_shape_of(&p->output, &means) ? NULL : OPC_WRONG_OUTPUT_SHAPE;
}

static float mean_float(const float *x, const opc_view *terms) {
    const int32_t count = opc_view_size(terms);
    double sum = 0;
    for (int32_t i = 0; i < count; i++) sum += x[opc_view_index(terms, i)];
    return (float)(sum / count);
}

static uint16_t mean_float16(const uint16_t *x, const opc_view *terms) {
    double sum = 0;
    for (int32_t i = 0; i < opc_view_size(terms); i++) sum += opc_from_float16(x[opc_view_index(terms, i)]);
    return opc_to_float16(sum / opc_view_size(terms));
}

/* m / count, rounded down. The shift takes as much of the division as it can, to keep the multiplier large. */
static opc_rescale divided(opc_rescale m, int32_t count) {
    int bits = 0;
    while (count >> (bits + 1) && m.shift - bits > -31) bits++;
    return (opc_rescale){(int32_t)(((int64_t)m.multiplier << bits) / count), m.shift - bits};
}

static int64_t mean_quantized(const opc_params *p, const void *data, const opc_view *terms) {
    const opc_tensor *x = &p->inputs[0], *y = &p->output;
    const int32_t count = opc_view_size(terms);
    int64_t sum = 0;
    for (int32_t i = 0; i < count; i++) sum += opc_load(x, data, opc_view_index(terms, i)) - x->zero_point;
    const opc_rescale rescale = divided(opc_rescale_of((double)x->scale / y->scale), count);
    return y->zero_point + opc_rescale_double_rounding(sum, rescale);
}

/* Rounded toward zero. The sum is kept as a quotient and a remainder, so that it cannot overflow. */
static int64_t mean_plain(const opc_tensor *x, const void *data, const opc_view *terms) {
    const int32_t count = opc_view_size(terms);
    int64_t whole = 0, rest = 0;
    for (int32_t i = 0; i < count; i++) {
        const int64_t term = opc_load(x, data, opc_view_index(terms, i));
        whole += term / count;
        rest += term % count;
    }
    whole += rest / count;
    rest %= count;
    return whole - (whole > 0 && rest < 0) + (whole < 0 && rest > 0);
}

static void run(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *y = &p->output;
    const opc_view means = first_terms(p);
    for (int32_t i = 0; i < y->size; i++) {
        const opc_view terms = terms_from(p, opc_view_index(&means, i));
        if (opc_is_float(y)) ((float *)b->output)[i] = mean_float(b->inputs[0], &terms);
        else if (y->dtype == OPC_FLOAT16) ((uint16_t *)b->output)[i] = mean_float16(b->inputs[0], &terms);
        else if (y->dtype == OPC_INT64) ((int64_t *)b->output)[i] = mean_plain(y, b->inputs[0], &terms);
        else if (y->dtype == OPC_INT32) ((int32_t *)b->output)[i] = (int32_t)mean_plain(y, b->inputs[0], &terms);
        else opc_store(y, b->output, i, mean_quantized(p, b->inputs[0], &terms), opc_range_of(y->dtype));
    }
}

const opc_operator opc_mean = {
    .names = OPC_NAMES("mean"),
    .min_inputs = 1,
    .max_inputs = 1,
    .dtypes_by_name = OPC_DTYPE(OPC_FLOAT16),
    .check = check,
    .run = run,
};
