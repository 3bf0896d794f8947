/* Broadcasting of two operands, which aligns their axes from the last. */
#ifndef OPC_BROADCAST_H
#define OPC_BROADCAST_H

#include "tensor.h"

opc_fault opc_check_broadcast(const opc_tensor *a, const opc_tensor *b, const opc_tensor *y);

/* The same, for operands and an output that have one dtype, and each a scale if `quantized` and else none. */
opc_fault opc_check_alike_broadcast(const opc_params *p, bool quantized);

/* Which element of an operand goes into element `i` of the output. */
int32_t opc_broadcast_source(const opc_tensor *x, const opc_tensor *y, int32_t i);

/* The values that go into element `i` of the output. */

static inline int64_t opc_integer_operand(const opc_params *p, const opc_buffers *b, int operand, int32_t i) {
    const opc_tensor *x = &p->inputs[operand];
    return opc_load(x, b->inputs[operand], opc_broadcast_source(x, &p->output, i));
}

static inline float opc_float_operand(const opc_params *p, const opc_buffers *b, int operand, int32_t i) {
    return ((const float *)b->inputs[operand])[opc_broadcast_source(&p->inputs[operand], &p->output, i)];
}

/* The low 32 bits, as a signed number. */
static inline int64_t opc_low_word(uint64_t x) {
    const int64_t low = (uint32_t)x;
    return low > INT32_MAX ? low - (INT64_C(1) << 32) : low;
}

#endif
