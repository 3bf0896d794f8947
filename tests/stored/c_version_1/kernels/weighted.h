/* What convolutions and fully_connected share: their types, and the way from a sum of products to an output. */
#ifndef OPC_WEIGHTED_H
#define OPC_WEIGHTED_H

#include "tensor.h"

opc_fault opc_check_weighted(const opc_params *p, int32_t output_channels);

/* Add the bias and apply the activation. */
float opc_finish_float(const opc_params *p, const opc_buffers *b, int32_t channel, double sum);

/* Add the bias and go to the output's scale and zero point. The result is not yet clamped. */
int64_t opc_finish_quantized(const opc_params *p, const opc_buffers *b, int32_t channel, int64_t sum);

#endif
