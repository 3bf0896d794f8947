/* logistic, 1 / (1 + exp(-x)), and tanh, which is 2 * logistic(2 * x) - 1. */
#include "sigmoid.h"

#include <math.h>

#include "approximations.h"
#include "fixed_point.h"
#include "reals.h"

#define KNOTS OPC_LOGISTIC_KNOTS
#define KNOTS_PER_UNIT 24

typedef opc_logistic_table logistic_table;

static bool is_tanh(const opc_params *p) { return opc_is(p, "tanh"); }

static opc_fault check_output_encoding(const opc_params *p) {
    const opc_tensor *y = &p->output;
    if (opc_holds_reals(y)) return NULL;
    if (y->dtype == OPC_UINT8) {
        const bool fits = y->scale == (is_tanh(p) ? 1.0f / 128 : 1.0f / 256) && y->zero_point == (is_tanh(p) ? 128 : 0);
        return fits ? NULL : "uint8 gives the scale of int8, and a zero point that is 128 higher";
    }
    if (y->dtype == OPC_INT16) return y->scale == 1.0f / 32768 ? NULL : "int16 gives scale 1/32768";
    if (is_tanh(p)) return y->scale == 1.0f / 128 && y->symmetric ? NULL : "int8 gives scale 1/128 and zero point 0";
    return y->scale == 1.0f / 256 && y->zero_point == INT8_MIN ? NULL : "int8 gives scale 1/256 and zero point -128";
}

static opc_fault check(const opc_params *p) {
    OPC_REQUIRE(p->output.dtype == p->inputs[0].dtype, "the output must have the input's dtype");
    if (!opc_holds_reals(&p->output)) OPC_CHECK(opc_check_curve_types(&p->inputs[0], &p->output));
    OPC_CHECK(check_output_encoding(p));
    return opc_same_shape(&p->inputs[0], &p->output) ? NULL : OPC_WRONG_OUTPUT_SHAPE;
}

static double logistic(double x) { return 1 / (1 + exp(-x)); }

static void run_float(const opc_params *p, const float *x, float *y) {
    for (int32_t i = 0; i < p->output.size; i++) y[i] = (float)(is_tanh(p) ? tanh(x[i]) : logistic(x[i]));
}

static void run_narrow_float(const opc_params *p, const void *x, void *y) {
    for (int32_t i = 0; i < p->output.size; i++) {
        const double real = opc_real_element(&p->inputs[0], x, i);
        opc_set_real_element(&p->output, y, i, is_tanh(p) ? tanh(real) : logistic(real));
    }
}

/* uint8 goes through floats, and each step is rounded to float32. */
static void run_unsigned(const opc_params *p, const uint8_t *x, uint8_t *y) {
    for (int32_t i = 0; i < p->output.size; i++) {
        const float real = p->inputs[0].scale * (float)(x[i] - p->inputs[0].zero_point);
        const float result = is_tanh(p) ? (float)tanh(real) : 1 / (1 + (float)exp(-real));
        y[i] = (uint8_t)opc_quantize_value(&p->output, result);
    }
}

/* Both take Q27 and give Q31. Each is worked out for |x| and mirrored. */

static int64_t logistic_q31(int64_t x) {
    if (x == 0) return INT64_C(1) << 30;
    const int64_t upper = opc_reciprocal_q31(opc_exp_q31(x < 0 ? x : -x, 27));
    return x > 0 ? upper : INT32_MAX - upper;
}

static int64_t tanh_q31(int64_t x) {
    if (x == 0) return 0;
    const int64_t decay = opc_exp_q31(x < 0 ? x : -x, 26); /* the same bits in Q26 are twice the number */
    const int64_t upper = opc_clamp(2 * opc_reciprocal_q31(decay) - (INT64_C(1) << 31), 0, INT32_MAX);
    return x > 0 ? upper : -upper;
}

static void run_8_bit(const opc_params *p, const int8_t *x, int8_t *y) {
    const opc_rescale to_q27 = opc_rescale_of(ldexp(p->inputs[0].scale, 27));
    /* From here on the output saturates: where the multiplier's shift alone takes an input to 15. */
    const double radius = floor(ldexp(15, 27 - (int)to_q27.shift));
    for (int32_t i = 0; i < p->output.size; i++) {
        const int32_t minus_zero = x[i] - p->inputs[0].zero_point;
        if (minus_zero <= -radius) y[i] = INT8_MIN;
        else if (minus_zero >= radius) y[i] = INT8_MAX;
        else {
            const int64_t q27 = opc_rescale_double_rounding(minus_zero, to_q27);
            const int64_t steps =
                is_tanh(p) ? opc_shift_half_away(tanh_q31(q27), 24) : opc_shift_half_away(logistic_q31(q27), 23);
            y[i] = (int8_t)opc_clamp(p->output.zero_point + steps, INT8_MIN, INT8_MAX);
        }
    }
}

/* A chord lies below the curve, so each knot is raised by half of the gap in the middle of its segment. */
void opc_fill_logistic_table(logistic_table *table) {
    for (int i = 0; i < KNOTS - 1; i++) {
        const double start = logistic((double)i / KNOTS_PER_UNIT), end = logistic((i + 1.0) / KNOTS_PER_UNIT);
        const double gap = logistic((i + 0.5) / KNOTS_PER_UNIT) - (start + end) / 2;
        table->knots[i] = (uint16_t)round(ldexp(start + gap / 2, 16));
    }
    table->knots[KNOTS - 1] = UINT16_MAX;
}

/* logistic in Q(16 + bits), at a position with `bits` bits between knots. Past the table it is `limit`, in Q16. */
static int64_t look_up(const logistic_table *table, int64_t position, int bits, int64_t limit) {
    const int64_t segment = position >> bits, rest = position - (segment << bits);
    if (segment >= KNOTS - 1) return limit << bits;
    const int64_t start = table->knots[segment], end = table->knots[segment + 1];
    return (start << bits) + rest * (end - start);
}

int16_t opc_logistic_from_table(const logistic_table *table, int64_t position) {
    const int64_t upper = opc_shift_half_up(look_up(table, position < 0 ? -position : position, 9, 2 * INT16_MAX), 10);
    return (int16_t)(position < 0 ? 32768 - upper : upper);
}

/* A bit less between knots doubles x. */
int16_t opc_tanh_from_table(const logistic_table *table, int64_t position) {
    const int64_t distance = position < 0 ? -position : position;
    const int64_t upper = opc_shift_half_up(look_up(table, distance, 8, UINT16_MAX), 8) - 32768;
    return (int16_t)(position < 0 ? -upper : upper);
}

/* The way from a stored number to its position in logistic's table: a product, then a shift to the right. */
typedef struct {
    int64_t factor;
    int bits;
} table_step;

static table_step table_step_of(const opc_params *p) {
    const double scale = p->inputs[0].scale;
    const float octaves = (float)log(scale) * (1 / (float)log(2));
    /* A scale very near to one of these powers of two counts as that power. */
    if (fabsf(octaves + 12) < 1e-3f) return (table_step){3, 0};
    if (fabsf(octaves + 11) < 1e-3f && is_tanh(p)) return (table_step){6, 0};
    double factor = fmin(scale * KNOTS_PER_UNIT * 512, INT32_MAX); /* long before that, one step passes the table */
    int bits = 0;
    for (; 2 * factor <= INT16_MAX && bits < 31; bits++) factor *= 2;
    return (table_step){(int64_t)factor, bits};
}

static void run_16_bit(const opc_params *p, logistic_table *table, const int16_t *x, int16_t *y) {
    const table_step step = table_step_of(p);
    opc_fill_logistic_table(table);
    for (int32_t i = 0; i < p->output.size; i++) {
        const int64_t position = opc_shift_half_up(x[i] * step.factor, step.bits);
        y[i] = is_tanh(p) ? opc_tanh_from_table(table, position) : opc_logistic_from_table(table, position);
    }
}

static void run(const opc_params *p, const opc_buffers *b) {
    if (opc_is_float(&p->output)) run_float(p, b->inputs[0], b->output);
    else if (opc_holds_reals(&p->output)) run_narrow_float(p, b->inputs[0], b->output);
    else if (p->output.dtype == OPC_UINT8) run_unsigned(p, b->inputs[0], b->output);
    else if (p->output.dtype == OPC_INT8) run_8_bit(p, b->inputs[0], b->output);
    else run_16_bit(p, b->scratch, b->inputs[0], b->output);
}

const opc_operator opc_sigmoid = {
    .names = OPC_NAMES("logistic", "tanh"),
    .min_inputs = 1,
    .max_inputs = 1,
    .dtypes_by_name = OPC_DTYPE(OPC_FLOAT16) | OPC_DTYPE(OPC_BFLOAT16),
    .check = check,
    .run = run,
    .scratch_bytes = sizeof(logistic_table),
};
