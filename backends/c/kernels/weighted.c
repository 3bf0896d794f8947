#include "weighted.h"

#include "activation.h"

static const opc_tensor *bias_of(const opc_params *p) { return p->input_count > 2 ? &p->inputs[2] : NULL; }

static bool has_signed_weights(const opc_params *p) {
    return p->inputs[1].dtype == OPC_INT8 || p->inputs[1].dtype == OPC_INT4;
}

/* To within 1%, since converters round the product. A bias may also leave its scale unsaid. */
static bool has_scale_of_sum(const opc_tensor *bias, const opc_tensor *x, const opc_tensor *weights) {
    const double product = (double)x->scale * weights->scale;
    return bias->symmetric && (!opc_is_quantized(bias) || fabs(bias->scale - product) <= 0.01 * product);
}

static opc_fault check_weight_scales(const opc_tensor *weights, int32_t output_channels) {
    OPC_CHECK(opc_check_quantized(weights));
    OPC_REQUIRE((weights->scale_count == 1 || weights->scale_count == output_channels) &&
                    (weights->zero_point_count == 1 || weights->zero_point_count == output_channels),
                "weights need one scale and zero point, or one for each output channel");
    return NULL;
}

static opc_fault check_quantized(const opc_params *p, int32_t output_channels) {
    const opc_tensor *x = &p->inputs[0], *weights = &p->inputs[1], *bias = bias_of(p);
    OPC_REQUIRE(opc_is_narrow(x), "the input must be float32, int8, uint8 or int16");
    const bool has_byte_weights = weights->dtype == OPC_UINT8 || weights->dtype == OPC_INT8;
    OPC_REQUIRE(x->dtype == OPC_UINT8 ? has_byte_weights : has_signed_weights(p),
                "a uint8 input needs uint8 or int8 weights, and a signed one int8 or int4 weights");
    OPC_REQUIRE(!bias || bias->dtype == OPC_INT32 || (bias->dtype == OPC_INT64 && x->dtype == OPC_INT16),
                "the bias must be int32, or int64 with an int16 input");
    OPC_REQUIRE(!bias || has_scale_of_sum(bias, x, weights),
                "a bias has the product of the input's and the weights' scales, and zero point 0");
    OPC_REQUIRE(!p->input_quantizations[1].block_size, "only a float input meets weights in blocks");
    OPC_CHECK(opc_check_quantized(x));
    OPC_CHECK(opc_check_quantized(&p->output));
    return check_weight_scales(weights, output_channels);
}

opc_fault opc_check_weighted(const opc_params *p, int32_t output_channels) {
    const opc_tensor *x = &p->inputs[0], *bias = bias_of(p);
    OPC_REQUIRE(opc_is_per_tensor(x) && opc_is_per_tensor(&p->output), OPC_ONLY_WEIGHTS_PER_CHANNEL);
    OPC_REQUIRE(p->output.dtype == x->dtype, "the output must have the input's dtype");
    OPC_REQUIRE(!bias || (bias->rank == 1 && bias->size == output_channels),
                "the bias needs one value for each output channel");
    if (!opc_is_float(x)) return check_quantized(p, output_channels);
    OPC_REQUIRE(!bias || opc_is_float(bias), "a float input needs a float bias");
    if (!opc_is_dynamic_range(p)) return NULL;
    OPC_REQUIRE(has_signed_weights(p) && p->inputs[1].symmetric,
                "a float input needs float weights, or symmetric int8 or int4 ones");
    const bool in_blocks = p->input_quantizations[1].block_size && opc_is(p, "fully_connected");
    return in_blocks ? NULL : check_weight_scales(&p->inputs[1], output_channels);
}

float opc_finish_float(const opc_params *p, const opc_buffers *b, int32_t channel, double sum) {
    if (bias_of(p)) sum += ((const float *)b->inputs[2])[channel];
    return opc_activate(p, (float)sum);
}

int64_t opc_finish_quantized(const opc_params *p, const opc_buffers *b, int32_t channel, int64_t sum) {
    const opc_tensor *x = &p->inputs[0], *bias = bias_of(p), *y = &p->output;
    const int64_t limit = INT64_C(1) << 62; /* a bias this large saturates the output, whatever is added to it */
    if (bias) sum += opc_clamp(opc_load(bias, b->inputs[2], channel), -limit, limit);
    const opc_rescale stated = {b->multipliers[channel], b->shifts[channel]};
    const opc_rescale m = opc_stated_or(p, stated, (double)x->scale * b->weight_scales[channel] / y->scale);
    const bool wide = x->dtype == OPC_INT16 && (!bias || bias->dtype == OPC_INT64);
    return y->zero_point + (wide ? opc_rescale_16_bit(sum, m) : opc_rescale_double_rounding(sum, m));
}
