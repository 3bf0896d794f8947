/* How a dynamic-range layer quantizes one batch item of its float input to int8. */
#ifndef OPC_DYNAMIC_RANGE_H
#define OPC_DYNAMIC_RANGE_H

#include <math.h>

#include "tensor.h"

typedef struct {
    float scale, steps_per_unit;
    int32_t zero_point, least;
} opc_item_quantizer;

static inline bool opc_is_dynamic_range(const opc_params *p) {
    return opc_is_float(&p->inputs[0]) && !opc_is_float(&p->inputs[1]);
}

/* For an input whose items have this many values each. */
opc_fault opc_check_items(const opc_params *p, const opc_buffers *b, int32_t length);

/* Make a least and a greatest value include another. The two quantize as a whole item would. */
static inline void opc_widen(float ends[2], float x) {
    ends[0] = fminf(ends[0], x);
    ends[1] = fmaxf(ends[1], x);
}

opc_item_quantizer opc_item_quantizer_of(const float *item, int32_t length, bool asymmetric);

/* The stored value less the zero point. */
int32_t opc_centred_steps(const opc_item_quantizer *q, float x);

#endif
