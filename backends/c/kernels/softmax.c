/* softmax along the last axis: exp(beta * (x - max)), divided by the sum of those. */
#include <math.h>

#include "approximations.h"
#include "fixed_point.h"

typedef struct {
    opc_table exp;        /* from -10 to 0 */
    opc_table reciprocal; /* 1 / (1 + x), from 0 to 1 */
} int16_tables;

/* The scale may be 0.1% off, as in TFLite. */
static bool is_encoded(const opc_tensor *y, int32_t dtype, float steps, int32_t zero_point) {
    return y->dtype == dtype && fabs((double)y->scale * steps - 1) <= 0.001 && y->zero_point == zero_point;
}

static opc_fault check_output_encoding(const opc_tensor *x, const opc_tensor *y) {
    switch (x->dtype) {
        case OPC_FLOAT32: return opc_is_float(y) ? NULL : "float32 gives float32";
        case OPC_INT8:
            if (is_encoded(y, OPC_INT8, 256, INT8_MIN) || is_encoded(y, OPC_INT16, 65536, INT16_MIN)) return NULL;
            return "int8 gives int8 with scale 1/256 and zero point -128, or int16 with 1/65536 and -32768";
        case OPC_UINT8:
            return is_encoded(y, OPC_UINT8, 256, 0) ? NULL : "uint8 gives uint8 with scale 1/256 and zero point 0";
        case OPC_INT16:
            return is_encoded(y, OPC_INT16, 32768, 0) ? NULL : "int16 gives int16 with scale 1/32768 and zero point 0";
        default: return "softmax takes float32, int8, uint8 or int16";
    }
}

static opc_fault check(const opc_params *p) {
    const opc_tensor *x = &p->inputs[0], *y = &p->output;
    OPC_REQUIRE(x->rank >= 1, "softmax needs an axis");
    OPC_REQUIRE(isfinite(p->beta) && p->beta > 0, "beta must be positive and finite");
    OPC_CHECK(check_output_encoding(x, y));
    if (!opc_is_float(x)) OPC_CHECK(opc_check_quantized(x));
    return opc_same_shape(x, y) ? NULL : OPC_WRONG_OUTPUT_SHAPE;
}

static void row_float(const opc_params *p, const opc_buffers *b, int32_t start, int32_t end) {
    const float *x = b->inputs[0];
    float *y = b->output;
    double max = -INFINITY, sum = 0;
    for (int32_t i = start; i < end; i++) max = fmax(max, x[i]);
    for (int32_t i = start; i < end; i++) sum += exp(p->beta * (x[i] - max));
    for (int32_t i = start; i < end; i++) y[i] = (float)(exp(p->beta * (x[i] - max)) / sum);
}

static int64_t max_of(const opc_tensor *x, const void *data, int32_t start, int32_t end) {
    int64_t max = INT64_MIN;
    for (int32_t i = start; i < end; i++) {
        if (opc_load(x, data, i) > max) max = opc_load(x, data, i);
    }
    return max;
}

static int floor_log2(int64_t x) {
    int bits = 0;
    while (x >>= 1) bits++;
    return bits;
}

/* exp of a difference from the maximum, in Q31. It is 0 where the multiplier's shift alone takes that below -31. */
static int64_t exp_8_bit(int64_t difference, opc_rescale to_q26) {
    if (ldexp((double)difference, (int)to_q26.shift - 26) < -31) return 0;
    return opc_exp_q31(opc_rescale_double_rounding(difference, to_q26), 26);
}

static void row_8_bit(const opc_params *p, const opc_buffers *b, int32_t start, int32_t end) {
    const opc_tensor *x = &p->inputs[0], *y = &p->output;
    const opc_rescale to_q26 = opc_rescale_of(fmin(ldexp((double)p->beta * x->scale, 26), INT32_MAX));
    const int64_t max = max_of(x, b->inputs[0], start, end);
    int64_t sum = 0; /* Q19 */
    for (int32_t i = start; i < end; i++) {
        sum += opc_shift_half_away(exp_8_bit(opc_load(x, b->inputs[0], i) - max, to_q26), 12);
    }

    /* sum = (1 + fraction) * 2^top, so dividing by it is a product and a shift. */
    const int top = floor_log2(sum);
    const int64_t mantissa = top <= 31 ? sum << (31 - top) : sum >> (top - 31);
    const int64_t reciprocal = opc_reciprocal_q31(mantissa - (INT64_C(1) << 31));
    const int shift = (top - 19) + 31 - (y->dtype == OPC_INT16 ? 16 : 8);
    for (int32_t i = start; i < end; i++) {
        const int64_t share = opc_multiply_q31(exp_8_bit(opc_load(x, b->inputs[0], i) - max, to_q26), reciprocal);
        opc_store(y, b->output, i, y->zero_point + opc_shift_half_away(share, shift), opc_range_of(y->dtype));
    }
}

/* Through double, because C libraries differ in the last bit of expf. */
static float exp_float(float x) { return (float)exp(x); }
static float reciprocal_float(float x) { return 1 / (1 + x); }

static void fill_tables(int16_tables *tables) {
    opc_tabulate(&tables->exp, exp_float, 10.0f / UINT16_MAX, INT16_MAX);
    opc_tabulate(&tables->reciprocal, reciprocal_float, 1.0f / UINT16_MAX, INT16_MIN);
}

static void row_16_bit(const opc_params *p, const opc_buffers *b, int32_t start, int32_t end) {
    const int16_tables *tables = b->scratch;
    const int16_t *x = b->inputs[0];
    int16_t *y = b->output;
    const opc_rescale to_table = opc_rescale_of((double)p->inputs[0].scale * p->beta / (10.0 / UINT16_MAX));
    const int64_t max = max_of(&p->inputs[0], x, start, end);
    int64_t sum = 0; /* Q15, as are the exponentials, which wait in y */
    for (int32_t i = start; i < end; i++) {
        y[i] = (int16_t)opc_interpolate(&tables->exp, INT16_MAX + opc_rescale_double_rounding(x[i] - max, to_table));
        sum += y[i];
    }

    const int top = floor_log2(sum);
    const int64_t fraction = opc_shift_half_up(sum, top - 16) - (INT64_C(1) << 16);
    const int64_t reciprocal = opc_interpolate(&tables->reciprocal, INT16_MIN + fraction);
    for (int32_t i = start; i < end; i++) {
        y[i] = (int16_t)opc_clamp(opc_shift_half_up(y[i] * reciprocal, top), 0, INT16_MAX);
    }
}

static void run(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *x = &p->inputs[0];
    const int32_t length = x->shape[x->rank - 1];
    if (x->dtype == OPC_INT16) fill_tables(b->scratch);
    for (int32_t start = 0; start < x->size; start += length) {
        if (opc_is_float(x)) row_float(p, b, start, start + length);
        else if (x->dtype == OPC_INT16) row_16_bit(p, b, start, start + length);
        else row_8_bit(p, b, start, start + length);
    }
}

const opc_operator opc_softmax = {
    .names = OPC_NAMES("softmax"),
    .min_inputs = 1,
    .max_inputs = 1,
    .check = check,
    .run = run,
    .scratch_bytes = sizeof(int16_tables),
};
