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

/* The ends of the case's own activation, for an output of floats. */
static inline opc_real_range opc_float_ends(const opc_params *p) {
    if (p->activation == OPC_ACTIVATION_RANGE) return (opc_real_range){p->activation_min_f32, p->activation_max_f32};
    return opc_activation_ends(p->activation);
}

/* NaN fails both comparisons, so it comes through. */
static inline double opc_clamp_real(double x, opc_real_range ends) {
    return x < ends.min ? ends.min : x > ends.max ? ends.max : x;
}

static inline float opc_activate(const opc_params *p, float x) { return (float)opc_clamp_real(x, opc_float_ends(p)); }

/* The stored values that an integer output may take. */
static inline opc_range opc_activation_range(const opc_params *p) {
    if (p->activation == OPC_ACTIVATION_RANGE) return (opc_range){p->activation_min, p->activation_max};
    const opc_real_range ends = opc_activation_ends(p->activation);
    return (opc_range){opc_quantize_value(&p->output, ends.min), opc_quantize_value(&p->output, ends.max)};
}

#endif
