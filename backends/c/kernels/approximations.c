#include "approximations.h"

#include <math.h>

#include "fixed_point.h"

#define ONE_Q31 INT32_MAX /* as near as it gets */

/* exp(x) for x from -1/4 to 0, both in Q31: the Taylor series around -1/8, to the fourth power. */
static int64_t exp_near_zero(int64_t x) {
    const int64_t exp_of_centre = 1895147668, third = 715827883;
    const int64_t d = x + (INT64_C(1) << 28);
    const int64_t d2 = opc_multiply_q31(d, d), d3 = opc_multiply_q31(d2, d), d4 = opc_multiply_q31(d2, d2);
    const int64_t curve = opc_shift_half_away(opc_multiply_q31(opc_shift_half_away(d4, 2) + d3, third) + d2, 1);
    return exp_of_centre + opc_multiply_q31(exp_of_centre, d + curve);
}

/* x is a whole number of quarters and a rest; each bit of that number contributes a constant factor. */
int64_t opc_exp_q31(int64_t x, int bits) {
    /* exp(-1/4), exp(-1/2), exp(-1), ... exp(-16) */
    static const int32_t FACTORS[] = {1672461947, 1302514674, 790015084, 290630308, 39332535, 720401, 242};
    const int64_t quarter = INT64_C(1) << (bits - 2);
    if (x == 0) return ONE_Q31;
    const int64_t quarters = (-x - 1) / quarter, rest = x + quarters * quarter;
    int64_t result = exp_near_zero(rest * (INT64_C(1) << (31 - bits)));
    for (size_t bit = 0; bit < sizeof FACTORS / sizeof FACTORS[0]; bit++) {
        if (quarters >> bit & 1) result = opc_multiply_q31(result, FACTORS[bit]);
    }
    return result;
}

/* Three Newton steps towards 1 / h, in Q29, where h = (1 + x) / 2. The first guess is 48/17 - 32/17 * h. */
int64_t opc_reciprocal_q31(int64_t x) {
    const int64_t one_q29 = INT64_C(1) << 29, h = opc_shift_half_up(ONE_Q31 + x, 1);
    int64_t guess = 1515870810 + opc_multiply_q31(h, -1010580540);
    for (int step = 0; step < 3; step++) guess += 4 * opc_multiply_q31(guess, one_q29 - opc_multiply_q31(h, guess));
    return opc_clamp(2 * guess, 0, ONE_Q31);
}

static int16_t saturate_knot(float knot) { return (int16_t)opc_clamp((int64_t)knot, INT16_MIN, INT16_MAX); }

/* Every step is in float32, in this order: another rounding would move a knot here and there. */
void opc_tabulate(opc_table *table, float (*function)(float), float scale, int32_t zero_point) {
    const float first = scale * (float)(INT16_MIN - zero_point), last = scale * (float)(INT16_MAX - zero_point);
    const float width = (last - first) / OPC_TABLE_SEGMENTS, one = 32768;
    for (int i = 0; i < OPC_TABLE_SEGMENTS; i++) {
        const float start = first + (float)i * width, end = first + (float)(i + 1) * width;
        const float knot = roundf(function(start) * one);
        const float chord = roundf((knot + function(end) * one) / 2), curve = roundf(function(start + width / 2) * one);
        table->knots[i] = saturate_knot(knot - roundf((chord - curve) / 2)); /* takes half of the middle's error */
    }
    table->knots[OPC_TABLE_SEGMENTS] = saturate_knot(roundf(function(last) * one));
}

int64_t opc_interpolate(const opc_table *table, int64_t stored) {
    const int64_t position = opc_clamp(stored, INT16_MIN, INT16_MAX) - INT16_MIN;
    const int16_t *knot = &table->knots[position / 128];
    return knot[0] + opc_shift_half_up((knot[1] - knot[0]) * (position % 128), 7);
}

/* Five Newton steps from 1, on n's mantissa. */
opc_rescale opc_inverse_root(int64_t n) {
    if (n <= 1) return (opc_rescale){INT32_MAX, 0};
    int shift = -11;
    for (; n >= 1 << 29; n /= 4) shift--;
    for (; n < 1 << 27; n *= 4) shift++;
    const int64_t half = opc_shift_half_up(n / 2, 1); /* Q28, as is the root */
    int64_t root = 1 << 28;
    for (int step = 0; step < 5; step++) {
        const int64_t cube = 64 * opc_multiply_q31(opc_multiply_q31(root, root), root);
        root = 8 * (opc_multiply_q31(root, 3 << 27) - opc_multiply_q31(cube, half));
    }
    root = opc_multiply_q31(root, llround(ldexp(sqrt(0.5), 31)));
    for (; shift > 0; shift--) root *= 2;
    return (opc_rescale){(int32_t)root, shift};
}
