/* Functions of a real number in integers, to the bit as TFLite Micro has them. Qn has n bits after the point. */
#ifndef OPC_APPROXIMATIONS_H
#define OPC_APPROXIMATIONS_H

#include "opconform.h"

/* exp(x) in Q31, for x from -32 to 0 with `bits` bits after the point. */
int64_t opc_exp_q31(int64_t x, int bits);

/* 1 / (1 + x) in Q31, for x from 0 to 1 in Q31. */
int64_t opc_reciprocal_q31(int64_t x);

/* 1 / sqrt(n) as a multiplier, whose shift is never to the left. An n below 1 counts as 1. */
opc_rescale opc_inverse_root(int64_t n);

#define OPC_TABLE_SEGMENTS 512

/* A function with values from -1 to 1, in Q15, as straight segments. */
typedef struct {
    int16_t knots[OPC_TABLE_SEGMENTS + 1];
} opc_table;

/* Tabulate a function over the real numbers that an int16 of this scale and zero point can hold. */
void opc_tabulate(opc_table *table, float (*function)(float), float scale, int32_t zero_point);

/* The function's value at a stored number, which saturates to int16. */
int64_t opc_interpolate(const opc_table *table, int64_t stored);

#endif
