/* Real functions of one operand: sqrt, rsqrt, square, log, exp, sin, cos, elu and gelu. */
#include "approximations.h"
#include "fixed_point.h"
#include "reals.h"

#define ROOT_OF_HALF 0.70710678118654752
#define ROOT_OF_TWO_OVER_PI 0.79788456080286536
#define GELU_CUBIC 0.044715

static bool is_root(const opc_params *p) { return opc_is(p, "sqrt") || opc_is(p, "rsqrt"); }

static bool takes_dtype(const opc_params *p, int32_t dtype) {
    const bool has_int16 = is_root(p) || opc_is(p, "log") || opc_is(p, "exp") || opc_is(p, "gelu");
    switch (dtype) {
        case OPC_FLOAT32: return true;
        case OPC_FLOAT16: return opc_is(p, "sin") || opc_is(p, "cos") || opc_is(p, "gelu");
        case OPC_UINT8: return opc_is(p, "gelu");
        case OPC_INT8: return has_int16 || opc_is(p, "elu");
        case OPC_INT16: return has_int16;
        default: return false;
    }
}

static opc_fault check(const opc_params *p) {
    const opc_tensor *x = &p->inputs[0], *y = &p->output;
    OPC_REQUIRE(takes_dtype(p, x->dtype), "the operator does not take this dtype");
    OPC_REQUIRE(y->dtype == x->dtype, "the output must have the input's dtype");
    if (!opc_holds_reals(x)) {
        OPC_CHECK(opc_check_quantized(x));
        OPC_CHECK(opc_check_quantized(y));
    }
    return opc_same_shape(x, y) ? NULL : OPC_WRONG_OUTPUT_SHAPE;
}

static opc_fault check_values(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *x = &p->inputs[0];
    if (!is_root(p) || !opc_is_quantized(x)) return NULL;
    for (int32_t i = 0; i < x->size; i++) {
        OPC_REQUIRE(opc_load(x, b->inputs[0], i) >= x->zero_point, "a quantized root needs values from 0 up");
    }
    return NULL;
}

static double in_double(const opc_params *p, double x) {
    if (opc_is(p, "sqrt")) return sqrt(x);
    if (opc_is(p, "rsqrt")) return 1 / sqrt(x);
    if (opc_is(p, "square")) return x * x;
    if (opc_is(p, "log")) return log(x);
    if (opc_is(p, "exp")) return exp(x);
    if (opc_is(p, "sin")) return sin(x);
    if (opc_is(p, "cos")) return cos(x);
    if (opc_is(p, "elu")) return x < 0 ? expm1(x) : x;
    if (opc_int(p, "approximate")) return x / 2 * (1 + tanh(ROOT_OF_TWO_OVER_PI * (x + GELU_CUBIC * x * x * x)));
    return x / 2 * erfc(-x * ROOT_OF_HALF);
}

/* What a table holds: each step is rounded to float32. From 0 down, log gives the least output. */
static float in_float(const opc_params *p, float x) {
    const opc_tensor *y = &p->output;
    const opc_range range = opc_range_of(y->dtype);
    if (opc_is(p, "log")) return x > 0 ? (float)log(x) : (float)(range.min - y->zero_point) * y->scale;
    if (opc_is(p, "exp")) return (float)exp(x);
    if (opc_is(p, "elu")) return x < 0 ? (float)exp(x) - 1 : x;
    if (!opc_int(p, "approximate")) return x / 2 * (float)erfc(x * -(float)ROOT_OF_HALF);
    return x / 2 * (1 + (float)tanh((float)ROOT_OF_TWO_OVER_PI * (x + (float)GELU_CUBIC * x * x * x)));
}

/* A whole float as an integer, or one that saturates every output just as well. NaN counts as 0. */
static int64_t bounded(float whole) { return isnan(whole) ? 0 : (int64_t)fmaxf(fminf(whole, 1e6f), -1e6f); }

/* 1 / sqrt(n) in Q20, for n from 1 to 32767. n is m * 4^k with m from 1/2 to 2, and Newton's method runs on m / 2. */
static int64_t reciprocal_root_q20(int64_t n) {
    const int64_t one = INT64_C(1) << 28, root_of_half_q31 = 1518500250;
    if (n == 1) return INT64_C(1) << 20;
    int k = 0;
    while (n >> 2 * k >= 2) k++;
    const int64_t quarter_of_m = n << (26 - 2 * k);
    int64_t guess = one;
    for (int step = 0; step < 5; step++) {
        const int64_t cube = 64 * opc_multiply_q31(opc_multiply_q31(guess, guess), guess);
        guess = 8 * (opc_multiply_q31(guess, one + one / 2) - opc_multiply_q31(quarter_of_m, cube));
    }
    return opc_shift_half_up(opc_multiply_q31(guess, root_of_half_q31), 8 + k);
}

/* The output less its zero point, for an input less its own. */
static int64_t steps_without_interpolation(const opc_params *p, int64_t n) {
    const float scale = p->inputs[0].scale, output_scale = p->output.scale, x = scale * (float)n;
    if (opc_is(p, "sqrt")) return bounded(truncf(sqrtf(x) / output_scale));
    if (!opc_is(p, "rsqrt")) return bounded(roundf(in_float(p, x) * (1 / output_scale)));
    if (n == 0) return UINT16_MAX;
    return opc_rescale_double_rounding(reciprocal_root_q20(n), opc_rescale_of(0x1p-20 / (sqrt(scale) * output_scale)));
}

/* Each knot but the last takes half of the error in the middle of its segment. */
static void fill_table(const opc_params *p, opc_table *table) {
    const float first = p->inputs[0].scale * INT16_MIN, last = p->inputs[0].scale * INT16_MAX;
    const float width = (last - first) / OPC_TABLE_SEGMENTS;
    const float gain = 65536 / (p->output.scale * INT16_MAX - p->output.scale * INT16_MIN);
    for (int i = 0; i <= OPC_TABLE_SEGMENTS; i++) {
        const float start = i < OPC_TABLE_SEGMENTS ? first + (float)i * width : last;
        const float sample = roundf(in_float(p, start) * gain);
        const float chord = roundf((sample + in_float(p, first + (float)(i + 1) * width) * gain) / 2);
        const float moved = sample - roundf((chord - roundf(in_float(p, start + width / 2) * gain)) / 2);
        const float knot = i == OPC_TABLE_SEGMENTS || isnan(moved) ? sample : moved;
        table->knots[i] = (int16_t)opc_clamp(bounded(knot), INT16_MIN, INT16_MAX);
    }
}

static void run_quantized(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *x = &p->inputs[0], *y = &p->output;
    const bool interpolates = x->dtype == OPC_INT16 && !is_root(p);
    if (interpolates) fill_table(p, b->scratch);
    for (int32_t i = 0; i < y->size; i++) {
        const int64_t n = opc_load(x, b->inputs[0], i) - x->zero_point;
        const int64_t steps = interpolates ? opc_interpolate(b->scratch, n) : steps_without_interpolation(p, n);
        opc_store(y, b->output, i, y->zero_point + steps, opc_range_of(y->dtype));
    }
}

static void run_real(const opc_params *p, const opc_buffers *b) {
    for (int32_t i = 0; i < p->output.size; i++) {
        opc_set_real_element(&p->output, b->output, i, in_double(p, opc_real_element(&p->inputs[0], b->inputs[0], i)));
    }
}

static void run(const opc_params *p, const opc_buffers *b) {
    if (opc_holds_reals(&p->output)) run_real(p, b);
    else run_quantized(p, b);
}

const opc_operator opc_functions = {
    .names = OPC_NAMES("sqrt", "rsqrt", "square", "log", "exp", "sin", "cos", "elu", "gelu"),
    .min_inputs = 1,
    .max_inputs = 1,
    .dtypes_by_name = OPC_DTYPES_OF_VERSION_1 | OPC_DTYPE(OPC_FLOAT16),
    .check = check,
    .check_values = check_values,
    .run = run,
    .scratch_bytes = sizeof(opc_table),
};
