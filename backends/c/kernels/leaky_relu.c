/* leaky_relu: x, or alpha * x where x is negative. */
#include <math.h>

#include "fixed_point.h"

static opc_fault check(const opc_params *p) {
    const opc_tensor *x = &p->inputs[0], *y = &p->output;
    OPC_REQUIRE(isfinite(p->alpha), "alpha must be finite");
    OPC_REQUIRE(y->dtype == x->dtype, "the output must have the input's dtype");
    if (!opc_is_float(x)) {
        OPC_REQUIRE(opc_is_narrow(x), "leaky_relu takes float32, int8, uint8 or int16");
        OPC_CHECK(opc_check_quantized(x));
        OPC_CHECK(opc_check_quantized(y));
    }
    return opc_same_shape(x, y) ? NULL : OPC_WRONG_OUTPUT_SHAPE;
}

static void run_float(const opc_params *p, const float *x, float *y) {
    for (int32_t i = 0; i < p->output.size; i++) y[i] = x[i] > 0 ? x[i] : x[i] * p->alpha;
}

static void run_quantized(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *x = &p->inputs[0], *y = &p->output;
    const opc_range range = opc_range_of(y->dtype);
    /* Alpha's sign comes after rounding. */
    const double leak_scale = (double)x->scale * fabsf(p->alpha);
    const opc_rescale above = opc_rescale_of((double)x->scale / y->scale);
    const opc_rescale below = opc_rescale_of(leak_scale / y->scale);
    const int sign = p->alpha < 0 ? -1 : 1;
    for (int32_t i = 0; i < y->size; i++) {
        const int64_t minus_zero = opc_load(x, b->inputs[0], i) - x->zero_point;
        const int64_t steps = minus_zero >= 0 ? opc_rescale_double_rounding(minus_zero, above)
                                           : sign * opc_rescale_double_rounding(minus_zero, below);
        opc_store(y, b->output, i, y->zero_point + steps, range);
    }
}

static void run(const opc_params *p, const opc_buffers *b) {
    if (opc_is_float(&p->output)) run_float(p, b->inputs[0], b->output);
    else run_quantized(p, b);
}

const opc_operator opc_leaky_relu = {
    .names = OPC_NAMES("leaky_relu"),
    .min_inputs = 1,
    .max_inputs = 1,
    .check = check,
    .run = run,
};
