/* What convolutions and fully_connected share: their types, and the way from a sum of products to an output. */
#ifndef OPC_WEIGHTED_H
#define OPC_WEIGHTED_H

#include "dynamic_range.h"

#define OPC_WEIGHTED_DTYPES (OPC_DTYPES_OF_VERSION_1 | OPC_DTYPE(OPC_INT4))

opc_fault opc_check_weighted(const opc_params *p, int32_t output_channels);

/* A stored integer weight. */
static inline int64_t opc_weight(const opc_params *p, const opc_buffers *b, int32_t i) {
    return opc_load(&p->inputs[1], b->inputs[1], i);
}

/* Add the bias and apply the activation. */
float opc_finish_float(const opc_params *p, const opc_buffers *b, int32_t channel, double sum);

/* The same for a sum of whole numbers, whose input has the scale of this quantizer. */
static inline float opc_finish_dynamic_range(const opc_params *p, const opc_buffers *b, int32_t channel, int64_t sum,
                                             const opc_item_quantizer *q) {
    return opc_finish_float(p, b, channel, (double)sum * q->scale * b->weight_scales[channel]);
}

/* Add the bias and go to the output's scale and zero point. The result is not yet clamped. */
int64_t opc_finish_quantized(const opc_params *p, const opc_buffers *b, int32_t channel, int64_t sum);

#endif
