/* IEEE binary16, which C99 lacks: a sign, 5 bits of exponent with a bias of 15, and 10 bits of fraction. */
#ifndef OPC_FLOAT16_H
#define OPC_FLOAT16_H

#include <math.h>
#include <stdint.h>

static inline double opc_from_float16(uint16_t bits) {
    const int exponent = bits >> 10 & 31, fraction = bits & 1023;
    double magnitude = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
    if (exponent == 31) magnitude = fraction ? NAN : INFINITY;
    return bits >> 15 ? -magnitude : magnitude;
}

/* Round to the nearest float16, ties to even. */
static inline uint16_t opc_to_float16(double x) {
    const int sign = signbit(x) ? 0x8000 : 0;
    if (isnan(x)) return 0x7E00;
    if (fabs(x) >= 65520) return (uint16_t)(sign | 0x7C00);
    int exponent;
    frexp(fmax(fabs(x), 0x1p-14), &exponent); /* subnormals have the steps of the least normal numbers */
    /* The hidden bit adds 1 to the exponent's field, and so does a fraction that rounds up to 2. */
    return (uint16_t)(sign | (((exponent + 13) << 10) + (int)rint(ldexp(fabs(x), 11 - exponent))));
}

#endif
