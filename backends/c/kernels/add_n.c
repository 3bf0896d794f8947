/* add_n. */
#include "broadcast.h"
#include "fixed_point.h"

#define REFINEMENT (INT32_C(1) << 19) /* of the inputs' scale, before the sum is rescaled */

static opc_fault check(const opc_params *p) {
    const opc_tensor *first = &p->inputs[0], *y = &p->output;
    OPC_REQUIRE(opc_is_float(y) || y->dtype == OPC_INT32 || y->dtype == OPC_INT8, "add_n takes float32, int32 or int8");
    OPC_REQUIRE(first->dtype == y->dtype, "the inputs and the output must have one dtype");
    OPC_REQUIRE(opc_is_quantized(first) == opc_is_narrow(y) && opc_is_quantized(y) == opc_is_narrow(y),
                "int8 has a scale here, and no other dtype");
    for (int32_t k = 0; k < p->input_count; k++) {
        OPC_CHECK(opc_check_stored_alike(first, opc_input(p, k)));
        OPC_REQUIRE(opc_same_shape(opc_input(p, k), y), "the inputs and the output must have one shape");
    }
    return NULL;
}

static void run_float(const opc_params *p, const opc_buffers *b) {
    float *y = b->output;
    for (int32_t i = 0; i < p->output.size; i++) {
        y[i] = 0;
        for (int32_t k = 0; k < p->input_count; k++) y[i] += ((const float *)opc_input_data(b, k))[i];
    }
}

static void run_integer(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *x = &p->inputs[0], *y = &p->output;
    const bool quantized = opc_is_quantized(y);
    const opc_rescale m = opc_rescale_of(quantized ? x->scale / ((double)REFINEMENT * y->scale) : 0);
    for (int32_t i = 0; i < y->size; i++) {
        int64_t sum = 0;
        for (int32_t k = 0; k < p->input_count; k++) sum += opc_load(x, opc_input_data(b, k), i) - x->zero_point;
        if (quantized) sum = y->zero_point + opc_rescale_double_rounding(sum * REFINEMENT, m);
        else sum = opc_low_word((uint64_t)sum);
        opc_store(y, b->output, i, sum, opc_range_of(y->dtype));
    }
}

static void run(const opc_params *p, const opc_buffers *b) {
    if (opc_is_float(&p->output)) run_float(p, b);
    else run_integer(p, b);
}

const opc_operator opc_add_n = {
    .names = OPC_NAMES("add_n"),
    .min_inputs = 2,
    .max_inputs = 16,
    .dtypes_by_name = OPC_DTYPES_OF_VERSION_1,
    .check = check,
    .run = run,
};
