/* prelu: x, or alpha * x where x is negative, with a tensor of slopes. */
#include "broadcast.h"
#include "fixed_point.h"

static opc_fault check(const opc_params *p) {
    const opc_tensor *x = &p->inputs[0], *alpha = &p->inputs[1], *y = &p->output;
    OPC_REQUIRE(y->dtype == x->dtype, "the output must have the input's dtype");
    OPC_REQUIRE(alpha->dtype == (x->dtype == OPC_INT16 ? OPC_INT8 : x->dtype), "alpha has the wrong dtype");
    if (!opc_is_float(x)) {
        OPC_REQUIRE(opc_is_narrow(x), "prelu takes float32, int8, uint8 or int16");
        OPC_CHECK(opc_check_quantized(x));
        OPC_CHECK(opc_check_quantized(alpha));
        OPC_CHECK(opc_check_quantized(y));
    }
    OPC_REQUIRE(opc_same_shape(x, y), OPC_WRONG_OUTPUT_SHAPE);
    return opc_check_broadcast(x, alpha, y);
}

static void run_float(const opc_params *p, const opc_buffers *b) {
    const float *x = b->inputs[0];
    float *y = b->output;
    for (int32_t i = 0; i < p->output.size; i++) y[i] = x[i] < 0 ? x[i] * opc_float_operand(p, b, 1, i) : x[i];
}

static void run_quantized(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *x = &p->inputs[0], *alpha = &p->inputs[1], *y = &p->output;
    const opc_rescale kept = opc_rescale_of((double)x->scale / y->scale);
    const opc_rescale sloped = opc_rescale_of((double)x->scale * alpha->scale / y->scale);
    for (int32_t i = 0; i < y->size; i++) {
        const int64_t value = opc_load(x, b->inputs[0], i) - x->zero_point;
        const int64_t slope = opc_integer_operand(p, b, 1, i) - alpha->zero_point;
        const int64_t steps = value < 0 ? opc_rescale_double_rounding(value * slope, sloped)
                                        : opc_rescale_double_rounding(value, kept);
        opc_store(y, b->output, i, y->zero_point + steps, opc_range_of(y->dtype));
    }
}

static void run(const opc_params *p, const opc_buffers *b) {
    if (opc_is_float(&p->output)) run_float(p, b);
    else run_quantized(p, b);
}

const opc_operator opc_prelu = {
    .names = OPC_NAMES("prelu"),
    .min_inputs = 2,
    .max_inputs = 2,
    .dtypes_by_name = OPC_DTYPES_OF_VERSION_1,
    .check = check,
    .run = run,
};
