/* The two entry points, and the list of operators. */
#include "operator.h"
#include "tensor.h"

extern const opc_operator opc_binary, opc_pad, opc_pool, opc_conv, opc_fully_connected, opc_quantize, opc_dequantize,
    opc_reshape, opc_leaky_relu, opc_softmax, opc_relu, opc_sigmoid, opc_hard_swish, opc_mean, opc_concatenation,
    opc_transpose, opc_strided_slice, opc_resize;

static const opc_operator *find_operator(int32_t op) {
    switch (op) {
        case OPC_OP_MUL:
        case OPC_OP_ADD:
        case OPC_OP_SUB: return &opc_binary;
        case OPC_OP_PAD: return &opc_pad;
        case OPC_OP_MAX_POOL:
        case OPC_OP_AVG_POOL:
        case OPC_OP_L2_POOL: return &opc_pool;
        case OPC_OP_CONV:
        case OPC_OP_DEPTHWISE_CONV: return &opc_conv;
        case OPC_OP_FULLY_CONNECTED: return &opc_fully_connected;
        case OPC_OP_QUANTIZE: return &opc_quantize;
        case OPC_OP_DEQUANTIZE: return &opc_dequantize;
        case OPC_OP_RESHAPE: return &opc_reshape;
        case OPC_OP_LEAKY_RELU: return &opc_leaky_relu;
        case OPC_OP_SOFTMAX: return &opc_softmax;
        case OPC_OP_RELU:
        case OPC_OP_RELU6: return &opc_relu;
        case OPC_OP_LOGISTIC:
        case OPC_OP_TANH: return &opc_sigmoid;
        case OPC_OP_HARD_SWISH: return &opc_hard_swish;
        case OPC_OP_MEAN: return &opc_mean;
        case OPC_OP_CONCATENATION: return &opc_concatenation;
        case OPC_OP_TRANSPOSE: return &opc_transpose;
        case OPC_OP_STRIDED_SLICE: return &opc_strided_slice;
        case OPC_OP_RESIZE_NEAREST:
        case OPC_OP_RESIZE_BILINEAR: return &opc_resize;
        default: return NULL;
    }
}

static opc_fault check(const opc_operator *op, const opc_params *p) {
    OPC_REQUIRE(p->input_count >= op->min_inputs && p->input_count <= op->max_inputs, "wrong number of inputs");
    for (int32_t i = 0; i < p->input_count; i++) OPC_CHECK(opc_check_tensor(&p->inputs[i]));
    OPC_CHECK(opc_check_tensor(&p->output));
    OPC_REQUIRE(opc_is_per_tensor(&p->inputs[0]) && opc_is_per_tensor(&p->output), OPC_ONLY_WEIGHTS_PER_CHANNEL);
    return op->check(p);
}

opc_result opc_plan(const opc_params *params) {
    if (params->version < OPC_VERSION) return opc_unsupported("the parameters are older than these kernels");
    const opc_operator *op = find_operator(params->op);
    if (!op) return opc_unsupported("there is no C kernel for this operator");
    const opc_fault fault = check(op, params);
    return fault ? opc_rejected(fault) : opc_ok(op->scratch_bytes);
}

int opc_run(const opc_params *params, const opc_buffers *buffers) {
    find_operator(params->op)->run(params, buffers);
    return 0;
}
