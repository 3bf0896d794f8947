/* l2_normalization and log_softmax, along the last axis. Qn has n bits after the point. */
#include <math.h>

#include "approximations.h"
#include "fixed_point.h"

#define Q31(real) ((int64_t)llround(ldexp((real), 31)))

static opc_fault check(const opc_params *p) {
    const opc_tensor *x = &p->inputs[0], *y = &p->output;
    OPC_REQUIRE(x->rank >= 1, "the operator needs an axis");
    OPC_REQUIRE(y->dtype == x->dtype, "the output must have the input's dtype");
    if (!opc_is_float(x)) {
        OPC_REQUIRE(x->dtype == OPC_INT8 || x->dtype == OPC_UINT8, "the operator takes float32, int8 or uint8");
        OPC_CHECK(opc_check_quantized(x));
        const opc_range range = opc_range_of(y->dtype);
        if (opc_is(p, "log_softmax")) {
            OPC_REQUIRE(y->scale == 1.0f / 16 && y->zero_point == range.max, "the output counts 16ths from its top");
        } else {
            OPC_REQUIRE(y->scale == 1.0f / 128 && y->zero_point == range.min + 128,
                        "the output counts 128ths from its middle");
        }
    }
    return opc_same_shape(x, y) ? NULL : OPC_WRONG_OUTPUT_SHAPE;
}

static void l2_float(const float *x, float *y, int32_t length) {
    double squares = 0;
    for (int32_t i = 0; i < length; i++) squares += (double)x[i] * x[i];
    const double norm = sqrt(squares) < 1e-6f ? 1e-6f : sqrt(squares);
    for (int32_t i = 0; i < length; i++) y[i] = (float)(x[i] / norm);
}

static void l2_quantized(const opc_params *p, const opc_buffers *b, int32_t start, int32_t end) {
    const opc_tensor *x = &p->inputs[0], *y = &p->output;
    int64_t squares = 0;
    for (int32_t i = start; i < end; i++) {
        const int64_t value = opc_load(x, b->inputs[0], i) - x->zero_point;
        squares += value * value;
    }

    /* int8 takes the output's 128 into the shift, and uint8 into the value. */
    opc_rescale m = opc_inverse_root(squares);
    const int64_t gain = x->dtype == OPC_UINT8 ? 128 : 1;
    if (x->dtype == OPC_INT8) m.shift += 7;
    for (int32_t i = start; i < end; i++) {
        const int64_t share = opc_rescale_double_rounding(gain * (opc_load(x, b->inputs[0], i) - x->zero_point), m);
        opc_store(y, b->output, i, y->zero_point + share, opc_range_of(y->dtype));
    }
}

static void log_softmax_float(const float *x, float *y, int32_t length) {
    double max = -INFINITY, sum = 0;
    for (int32_t i = 0; i < length; i++) max = fmax(max, x[i]);
    for (int32_t i = 0; i < length; i++) sum += exp(x[i] - max);
    for (int32_t i = 0; i < length; i++) y[i] = (float)(x[i] - max - log(sum));
}

/* The n for which x * 2^n has 31 bits. */
static int headroom(int64_t x) {
    int n = 31;
    for (; x; x >>= 1) n--;
    return n;
}

static int64_t times_power_of_two(int64_t x, int n) { return n >= 0 ? x << n : x >> -n; }

/* ln(r * 2^(1/4)) in Q25, for r from sqrt(1/2) to 1 in Q31: a rational function around c = 2^(-1/4). */
static int64_t log_near_one(int64_t r) {
    const double c = sqrt(sqrt(0.5));
    const int64_t d = 2 * (r - Q31(c)), d2 = opc_multiply_q31(d, d), mean = opc_shift_half_up(r + Q31(c), 1);
    const int64_t above = opc_multiply_q31(d, r) + opc_multiply_q31(opc_multiply_q31(d, d2), Q31(11 / (240 * c)));
    const int64_t bracket = Q31(2 * c - 1 / c) + d + opc_multiply_q31(d2, Q31(1 / (20 * c)));
    const int64_t below_less_one = opc_multiply_q31(bracket, mean) + opc_multiply_q31(d, Q31(1 / (4 * c)));
    return opc_multiply_q31(opc_shift_half_away(above, 6), opc_reciprocal_q31(below_less_one));
}

/* ln x in Q26, for x from 1 in Q19. One of x and x * sqrt(2) has a mantissa from sqrt(1/2) to 1. */
static int64_t log_q26(int64_t x) {
    const int own = headroom(x), lower = headroom(opc_multiply_q31(x, Q31(sqrt(0.5))));
    const int64_t raised = 2 * opc_multiply_q31(times_power_of_two(x, own), Q31(sqrt(0.5)));
    const int64_t mantissa = lower > own ? raised : times_power_of_two(x, own);
    const int64_t quarters = 4 * (12 - own) - (lower > own ? 3 : 1); /* of the power of two that is left */
    const int64_t rest = opc_multiply_q31(quarters * (1 << 23), Q31(log(2.0)));
    return 2 * (rest + log_near_one(opc_clamp(mantissa, 0, INT32_MAX)));
}

/* A difference from the maximum counts as minus infinity where the multiplier's shift alone takes it below -31. */
static bool vanishes(int64_t difference, opc_rescale to_q26) {
    return ldexp((double)difference, (int)to_q26.shift - 26) < -31;
}

static void log_softmax_quantized(const opc_params *p, const opc_buffers *b, int32_t start, int32_t end) {
    const opc_tensor *x = &p->inputs[0], *y = &p->output;
    const opc_rescale to_q26 = opc_rescale_of(fmin(ldexp(x->scale, 26), INT32_MAX));
    const opc_range range = opc_range_of(y->dtype);
    int64_t max = range.min, sum = 0; /* the sum in Q19 */
    for (int32_t i = start; i < end; i++) max = opc_clamp(opc_load(x, b->inputs[0], i), max, range.max);
    for (int32_t i = start; i < end; i++) {
        const int64_t difference = opc_load(x, b->inputs[0], i) - max;
        if (vanishes(difference, to_q26)) continue;
        sum += opc_shift_half_away(opc_exp_q31(opc_rescale_double_rounding(difference, to_q26), 26), 12);
    }

    const int64_t log_sum = log_q26(sum);
    for (int32_t i = start; i < end; i++) {
        const int64_t difference = opc_load(x, b->inputs[0], i) - max;
        const int64_t steps = opc_shift_half_away(opc_rescale_double_rounding(difference, to_q26) - log_sum, 22);
        opc_store(y, b->output, i, vanishes(difference, to_q26) ? range.min : y->zero_point + steps, range);
    }
}

static void run(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *x = &p->inputs[0];
    const int32_t length = x->shape[x->rank - 1];
    const bool is_l2 = opc_is(p, "l2_normalization");
    void (*const row_float)(const float *, float *, int32_t) = is_l2 ? l2_float : log_softmax_float;
    for (int32_t start = 0; start < x->size; start += length) {
        if (opc_is_float(x)) row_float((const float *)b->inputs[0] + start, (float *)b->output + start, length);
        else (is_l2 ? l2_quantized : log_softmax_quantized)(p, b, start, start + length);
    }
}

const opc_operator opc_normalization = {
    .names = OPC_NAMES("l2_normalization", "log_softmax"),
    .min_inputs = 1,
    .max_inputs = 1,
    .dtypes_by_name = OPC_DTYPES_OF_VERSION_1,
    .check = check,
    .run = run,
};
