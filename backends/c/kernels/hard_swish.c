/* hard_swish: x times a gate that rises in a straight line from 0 at -3 to 1 at 3. */
#include <math.h>

#include "fixed_point.h"
#include "reals.h"

#define FINE_BITS 7 /* what a byte minus its zero point leaves free in an int16 */

static opc_fault check(const opc_params *p) {
    const opc_tensor *x = &p->inputs[0], *y = &p->output;
    OPC_REQUIRE(opc_is_float(x) || opc_element_bytes(x->dtype) == 1, "hard_swish takes float32, int8 or uint8");
    OPC_CHECK(opc_check_curve_types(x, y));
    return opc_same_shape(x, y) ? NULL : OPC_WRONG_OUTPUT_SHAPE;
}

static void run_float(const opc_params *p, const float *x, float *y) {
    for (int32_t i = 0; i < p->output.size; i++) y[i] = (float)(x[i] * fmin(fmax(x[i] + 3.0, 0), 6) / 6);
}

/* x times a multiplier's leading 16 bits, without its shift. Ties go upward. */
static int64_t times_mantissa(int64_t x, opc_rescale m) {
    return opc_shift_half_up(x * opc_clamp(opc_shift_half_up(m.multiplier, 16), 0, INT16_MAX), 15);
}

/* x * 2^bits: ties away from zero, saturating to int16. */
static int64_t shift_int16(int64_t x, int32_t bits) {
    return opc_clamp(opc_shift_half_away(x, bits < 16 ? (int)-bits : -16), INT16_MIN, INT16_MAX);
}

/* The gate in Q15, by way of x / 3 in Q15. One bit of a left shift waits for the product, which may halve x. */
static int64_t gate_of(int64_t fine, opc_rescale to_thirds) {
    const int32_t early = to_thirds.shift > 0 ? to_thirds.shift - 1 : 0;
    const int64_t thirds = shift_int16(times_mantissa(shift_int16(fine, early), to_thirds), to_thirds.shift - early);
    return (thirds + 32768) / 2;
}

static void run_quantized(const opc_params *p, const void *x, void *y) {
    const opc_range range = opc_range_of(p->output.dtype);
    const double fine_scale = ldexp(p->inputs[0].scale, -FINE_BITS);
    const opc_rescale to_output = opc_rescale_of(fine_scale / p->output.scale);
    const opc_rescale to_thirds = opc_rescale_of(fine_scale / (3.0 / 32768));
    for (int32_t i = 0; i < p->output.size; i++) {
        const int64_t fine = (opc_load(&p->inputs[0], x, i) - p->inputs[0].zero_point) * (1 << FINE_BITS);
        const int64_t gated = times_mantissa(fine, to_output) * gate_of(fine, to_thirds) / 32768; /* towards zero */
        opc_store(&p->output, y, i, p->output.zero_point + shift_int16(gated, to_output.shift), range);
    }
}

static void run(const opc_params *p, const opc_buffers *b) {
    if (opc_is_float(&p->output)) run_float(p, b->inputs[0], b->output);
    else run_quantized(p, b->inputs[0], b->output);
}

const opc_operator opc_hard_swish = {
    .names = OPC_NAMES("hard_swish"),
    .min_inputs = 1,
    .max_inputs = 1,
    .check = check,
    .run = run,
};
