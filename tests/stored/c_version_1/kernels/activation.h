/* Fused activations, each of which clamps the output to a range. */
#ifndef OPC_ACTIVATION_H
#define OPC_ACTIVATION_H

#include <math.h>

#include "fixed_point.h"

typedef struct {
    float min, max;
} opc_real_range;

static inline opc_real_range opc_activation_ends(int32_t activation) {
    switch (activation) {
        case OPC_ACTIVATION_RELU: return (opc_real_range){0, INFINITY};
        case OPC_ACTIVATION_RELU6: return (opc_real_range){0, 6};
        case OPC_ACTIVATION_RELU_N1_TO_1: return (opc_real_range){-1, 1};
        default: return (opc_real_range){-INFINITY, INFINITY};
    }
}

/* NaN fails both comparisons, so it comes through. */
static inline float opc_activate(const opc_params *p, float x) {
    const opc_real_range ends = opc_activation_ends(p->activation);
    return x < ends.min ? ends.min : x > ends.max ? ends.max : x;
}

/* The stored values that an integer output may take. */
static inline opc_range opc_activation_range(const opc_params *p) {
    const opc_real_range ends = opc_activation_ends(p->activation);
    return (opc_range){opc_quantize_value(&p->output, ends.min), opc_quantize_value(&p->output, ends.max)};
}

#endif
