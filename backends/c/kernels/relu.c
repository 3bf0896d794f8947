/* relu and relu6: x clamped to [0, infinity) or to [0, 6]. */
#include "activation.h"
#include "reals.h"

static opc_fault check(const opc_params *p) {
    OPC_CHECK(opc_check_curve_types(&p->inputs[0], &p->output));
    return opc_same_shape(&p->inputs[0], &p->output) ? NULL : OPC_WRONG_OUTPUT_SHAPE;
}

static void run_float(const opc_params *p, opc_real_range ends, const float *x, float *y) {
    for (int32_t i = 0; i < p->output.size; i++) y[i] = x[i] < ends.min ? ends.min : x[i] > ends.max ? ends.max : x[i];
}

static void run_quantized(const opc_params *p, opc_real_range ends, const opc_buffers *b) {
    const opc_tensor *x = &p->inputs[0], *y = &p->output;
    const opc_range range = {opc_quantize_value(y, ends.min), opc_quantize_value(y, ends.max)};
    const opc_rescale rescale = opc_rescale_of((double)x->scale / y->scale);
    for (int32_t i = 0; i < y->size; i++) {
        const int64_t minus_zero = opc_load(x, b->inputs[0], i) - x->zero_point;
        opc_store(y, b->output, i, y->zero_point + opc_rescale_double_rounding(minus_zero, rescale), range);
    }
}

static void run(const opc_params *p, const opc_buffers *b) {
    const opc_real_range ends = opc_activation_ends(p->op == OPC_OP_RELU ? OPC_ACTIVATION_RELU : OPC_ACTIVATION_RELU6);
    if (opc_is_float(&p->output)) run_float(p, ends, b->inputs[0], b->output);
    else run_quantized(p, ends, b);
}

const opc_operator opc_relu = {
    .names = OPC_NAMES("relu", "relu6"),
    .min_inputs = 1,
    .max_inputs = 1,
    .check = check,
    .run = run,
};
