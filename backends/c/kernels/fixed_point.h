/* Rounding steps, and multiplication by a real number in integers. */
#ifndef OPC_FIXED_POINT_H
#define OPC_FIXED_POINT_H

#include "tensor.h"

/* x / 2^bits, rounded down. C leaves `>>` of a negative number to the compiler. */
static inline int64_t opc_shift_floor(int64_t x, int bits) { return x >= 0 ? x >> bits : ~(~x >> bits); }

/* x / 2^bits, ties upward: -5/2 is -2. With negative `bits` it multiplies, exactly. */
static inline int64_t opc_shift_half_up(int64_t x, int bits) {
    return bits > 0 ? opc_shift_floor(x + (INT64_C(1) << (bits - 1)), bits) : x * (INT64_C(1) << -bits);
}

/* x / 2^bits, ties away from zero: -5/2 is -3. */
static inline int64_t opc_shift_half_away(int64_t x, int bits) {
    return x >= 0 ? opc_shift_half_up(x, bits) : -opc_shift_half_up(-x, bits);
}

/* x / divisor, ties away from zero. */
static inline int64_t opc_divide_half_away(int64_t x, int64_t divisor) {
    return (x >= 0 ? x + divisor / 2 : x - divisor / 2) / divisor;
}

/* x * q / 2^31, ties upward, for |q| < 2^31. x is taken in two parts, because the product may need 94 bits. */
static inline int64_t opc_multiply_q31(int64_t x, int64_t q) {
    const int64_t high = opc_shift_floor(x, 31), low = x - high * (INT64_C(1) << 31);
    return high * q + opc_shift_half_up(low * q, 31);
}

/* A real multiplier, not negative, to 31 bits. One too small to matter is 0. */
opc_rescale opc_rescale_of(double real);

/* The multiplier that the case states in this field, or else that of its scales. */
static inline opc_rescale opc_stated_or(const opc_params *p, opc_rescale field, double of_scales) {
    return opc_find_attribute(p, "stated_rescale") ? field : opc_rescale_of(of_scales);
}

/* The two ways in which TFLite Micro applies a multiplier. Each gives what unbounded integers would, or else a
 * number so far out that the output saturates all the same. */

/* Round the product to an integer, then round again in the shift. For outputs of up to 32 bits. */
int64_t opc_rescale_double_rounding(int64_t x, opc_rescale m);

/* Reduce the multiplier to 16 bits and round once, ties upward. For int16 outputs of 64-bit accumulators. */
int64_t opc_rescale_16_bit(int64_t x, opc_rescale m);

/* How an integer tensor stores a real number: ties away from zero, saturating; NaN counts as 0. */
int32_t opc_quantize_value(const opc_tensor *t, float real);

#endif
