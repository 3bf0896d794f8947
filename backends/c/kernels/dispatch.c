/* The two entry points, and the list of kernels. */
#include "operator.h"
#include "tensor.h"

static bool computes(const opc_operator *op, const opc_params *p) {
    for (const char *const *name = op->names; *name; name++) {
        if (opc_is(p, *name)) return true;
    }
    return false;
}

#define TRY(kernel)                               \
    do {                                          \
        extern const opc_operator kernel;         \
        if (computes(&kernel, p)) return &kernel; \
    } while (0)

static const opc_operator *find_operator(const opc_params *p) {
    TRY(opc_add_n);
    TRY(opc_arg_extreme);
    TRY(opc_batch_matmul);
    TRY(opc_binary);
    TRY(opc_cast);
    TRY(opc_comparison);
    TRY(opc_concatenation);
    TRY(opc_conv);
    TRY(opc_cumsum);
    TRY(opc_dequantize);
    TRY(opc_division);
    TRY(opc_exact);
    TRY(opc_extreme);
    TRY(opc_fully_connected);
    TRY(opc_functions);
    TRY(opc_gather);
    TRY(opc_hard_swish);
    TRY(opc_leaky_relu);
    TRY(opc_lstm);
    TRY(opc_mean);
    TRY(opc_normalization);
    TRY(opc_pad);
    TRY(opc_pool);
    TRY(opc_power);
    TRY(opc_prelu);
    TRY(opc_quantize);
    TRY(opc_relu);
    TRY(opc_reshape);
    TRY(opc_resize);
    TRY(opc_selection);
    TRY(opc_sigmoid);
    TRY(opc_softmax);
    TRY(opc_split);
    TRY(opc_squared_difference);
    TRY(opc_strided_slice);
    TRY(opc_svdf);
    TRY(opc_top_k);
    TRY(opc_total);
    TRY(opc_transpose);
    TRY(opc_transpose_conv);
    return NULL;
}

static bool takes_tensor(const opc_operator *op, const opc_tensor *t) {
    return (op->dtypes_by_name & OPC_DTYPE(t->dtype)) && (op->any_quantization || opc_is_per_tensor(t));
}

static bool takes_by_name(const opc_operator *op, const opc_params *p) {
    bool takes = true;
    for (int32_t i = 0; i < p->input_count; i++) takes = takes && takes_tensor(op, opc_input(p, i));
    for (int32_t i = 0; i < p->output_count; i++) takes = takes && takes_tensor(op, &p->outputs[i]);
    return takes;
}

static opc_fault check(const opc_operator *op, const opc_params *p) {
    OPC_REQUIRE(p->input_count >= op->min_inputs && p->input_count <= op->max_inputs, "wrong number of inputs");
    OPC_REQUIRE(p->output_count == 1 || op->several_outputs, "wrong number of outputs");
    for (int32_t i = 0; i < p->input_count; i++) {
        if (opc_input(p, i)->dtype != OPC_ABSENT) OPC_CHECK(opc_check_tensor(opc_input(p, i)));
    }
    for (int32_t i = 0; i < p->output_count; i++) OPC_CHECK(opc_check_tensor(&p->outputs[i]));
    const bool per_tensor = opc_is_per_tensor(&p->inputs[0]) && opc_is_per_tensor(&p->output);
    OPC_REQUIRE(per_tensor || op->any_quantization, OPC_ONLY_WEIGHTS_PER_CHANNEL);
    const bool is_empty = p->activation_min > p->activation_max || p->activation_min_f32 > p->activation_max_f32;
    OPC_REQUIRE(p->activation != OPC_ACTIVATION_RANGE || !is_empty, "the activation's range is empty");
    return op->check(p);
}

opc_result opc_plan(const opc_params *params) {
    if (params->version < OPC_VERSION) return opc_unsupported("the parameters are older than these kernels");
    const opc_operator *op = find_operator(params);
    if (!op) return opc_unsupported("there is no C kernel for this operator");
    if (params->op == OPC_OP_BY_NAME && !takes_by_name(op, params)) {
        return opc_unsupported("the C kernel does not take these dtypes or this quantization");
    }
    const opc_fault fault = check(op, params);
    return fault ? opc_rejected(fault) : opc_ok(op->scratch_bytes);
}

int opc_run(const opc_params *params, const opc_buffers *buffers) {
    const opc_operator *op = find_operator(params);
    if (op->check_values && op->check_values(params, buffers)) return 1;
    op->run(params, buffers);
    return 0;
}
