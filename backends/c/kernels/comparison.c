/* less. */
#include "broadcast.h"
#include "fixed_point.h"

static opc_fault check(const opc_params *p) {
    const opc_tensor *a = &p->inputs[0], *b = &p->inputs[1];
    OPC_REQUIRE(a->dtype == b->dtype, "the operands must have one dtype");
    OPC_REQUIRE(a->dtype != OPC_INT16 && a->dtype != OPC_BOOL, "the operands cannot be int16 or bool");
    OPC_REQUIRE(opc_is_quantized(a) == opc_is_narrow(a) && opc_is_quantized(b) == opc_is_narrow(b),
                "8-bit integers have a scale here, and no others");
    OPC_REQUIRE(a->scale < 65536 && b->scale < 65536, "a scale is too large");
    OPC_REQUIRE(p->output.dtype == OPC_BOOL, "the output must be bool");
    return opc_check_broadcast(a, b, &p->output);
}

/* Quantized operands meet as real values with 8 fractional bits. */
static int64_t comparable(const opc_params *p, const opc_buffers *b, int operand, int32_t i, opc_rescale scale) {
    const opc_tensor *x = &p->inputs[operand];
    const int64_t stored = opc_integer_operand(p, b, operand, i);
    return opc_is_quantized(x) ? opc_rescale_double_rounding((stored - x->zero_point) * 256, scale) : stored;
}

static void run(const opc_params *p, const opc_buffers *b) {
    const opc_rescale first = opc_rescale_of(p->inputs[0].scale), second = opc_rescale_of(p->inputs[1].scale);
    uint8_t *y = b->output;
    for (int32_t i = 0; i < p->output.size; i++) {
        if (opc_is_float(&p->inputs[0])) y[i] = opc_float_operand(p, b, 0, i) < opc_float_operand(p, b, 1, i);
        else y[i] = comparable(p, b, 0, i, first) < comparable(p, b, 1, i, second);
    }
}

const opc_operator opc_comparison = {
    .names = OPC_NAMES("less"),
    .min_inputs = 2,
    .max_inputs = 2,
    .dtypes_by_name = OPC_DTYPES_OF_VERSION_1 | OPC_DTYPE(OPC_BOOL),
    .check = check,
    .run = run,
};
