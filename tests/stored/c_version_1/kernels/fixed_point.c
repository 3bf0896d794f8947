#include "fixed_point.h"

#include <float.h>
#include <math.h>

#define FAR_BITS 40 /* 2^40 is beyond every output type, and leaves room in 64 bits to go on calculating */

/* x * 2^bits, or ±2^FAR_BITS if that is nearer to 0. */
static int64_t shift_left_saturating(int64_t x, int32_t bits) {
    if (bits > FAR_BITS) bits = FAR_BITS;
    const int64_t limit = INT64_C(1) << (FAR_BITS - bits);
    return opc_clamp(x, -limit, limit) * (INT64_C(1) << bits);
}

opc_rescale opc_rescale_of(double real) {
    int exponent;
    const double fraction = frexp(fmin(real, DBL_MAX), &exponent);
    int64_t q = (int64_t)round(ldexp(fraction, 31));
    if (q > INT32_MAX) { /* the fraction rounded up to 1 */
        q /= 2;
        exponent++;
    }
    return exponent < -31 ? (opc_rescale){0, 0} : (opc_rescale){(int32_t)q, exponent};
}

int64_t opc_rescale_double_rounding(int64_t x, opc_rescale m) {
    if (m.shift > 0) return opc_multiply_q31(shift_left_saturating(x, m.shift), m.multiplier);
    return opc_shift_half_away(opc_multiply_q31(x, m.multiplier), (int)-m.shift);
}

int64_t opc_rescale_16_bit(int64_t x, opc_rescale m) {
    const int64_t limit = INT64_C(1) << 48; /* the least multiplier, 2^-32, takes this past int16 */
    const int64_t reduced = opc_clamp(opc_shift_half_up(m.multiplier, 16), 0, INT16_MAX);
    const int64_t product = opc_clamp(x, -limit, limit) * reduced;
    if (m.shift > 15) return shift_left_saturating(product, m.shift - 15);
    return opc_shift_half_up(product, (int)(15 - m.shift));
}

int32_t opc_quantize_value(const opc_tensor *t, float real) {
    if (isnan(real)) return t->zero_point;
    const opc_range range = opc_range_of(t->dtype);
    const float steps = real / t->scale;
    const double stored = t->zero_point + round(steps);
    return (int32_t)fmax(range.min, fmin(stored, range.max));
}
