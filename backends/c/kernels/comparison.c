/* less, and the five other comparisons. */
#include "broadcast.h"
#include "fixed_point.h"
#include "float16.h"

static opc_fault check(const opc_params *p) {
    const opc_tensor *a = &p->inputs[0], *b = &p->inputs[1];
    OPC_REQUIRE(a->dtype == b->dtype, "the operands must have one dtype");
    OPC_REQUIRE(a->dtype != OPC_BOOL || opc_is(p, "equal") || opc_is(p, "not_equal"), "truth values have no order");
    OPC_REQUIRE(opc_is_quantized(a) == opc_is_quantized(b), "both operands must have a scale, or neither");
    OPC_REQUIRE(opc_is_quantized(a) == opc_is_narrow(a) || a->dtype == OPC_INT16,
                "8-bit integers have a scale here, int16 may, and no others");
    OPC_REQUIRE(a->scale < 65536 && b->scale < 65536, "a scale is too large");
    OPC_REQUIRE(p->output.dtype == OPC_BOOL, "the output must be bool");
    return opc_check_broadcast(a, b, &p->output);
}

/* Quantized operands meet as real values with 8 fractional bits. */
static int64_t comparable(const opc_params *p, const opc_buffers *b, int operand, int32_t i, opc_rescale scale) {
    const opc_tensor *x = &p->inputs[operand];
    if (x->dtype == OPC_BOOL) return ((const uint8_t *)b->inputs[operand])[opc_broadcast_source(x, &p->output, i)];
    const int64_t stored = opc_integer_operand(p, b, operand, i);
    return opc_is_quantized(x) ? opc_rescale_double_rounding((stored - x->zero_point) * 256, scale) : stored;
}

/* The upper half of a float32. */
static double from_bfloat16(uint16_t bits) {
    const uint32_t word = (uint32_t)bits << 16;
    float value;
    memcpy(&value, &word, sizeof value);
    return value;
}

static double real(const opc_params *p, const opc_buffers *b, int operand, int32_t i) {
    const opc_tensor *x = &p->inputs[operand];
    if (opc_is_float(x)) return opc_float_operand(p, b, operand, i);
    const uint16_t bits = ((const uint16_t *)b->inputs[operand])[opc_broadcast_source(x, &p->output, i)];
    return x->dtype == OPC_FLOAT16 ? opc_from_float16(bits) : from_bfloat16(bits);
}

/* Beside NaN, none of the three holds. */
static bool holds(const opc_params *p, bool below, bool same, bool above) {
    if (opc_is(p, "less")) return below;
    if (opc_is(p, "less_equal")) return below || same;
    if (opc_is(p, "greater")) return above;
    if (opc_is(p, "greater_equal")) return above || same;
    return opc_is(p, "equal") ? same : !same;
}

static void run(const opc_params *p, const opc_buffers *b) {
    const opc_rescale first = opc_rescale_of(p->inputs[0].scale), second = opc_rescale_of(p->inputs[1].scale);
    const int32_t dtype = p->inputs[0].dtype;
    uint8_t *y = b->output;
    for (int32_t i = 0; i < p->output.size; i++) {
        if (dtype == OPC_FLOAT32 || dtype == OPC_FLOAT16 || dtype == OPC_BFLOAT16) {
            const double u = real(p, b, 0, i), v = real(p, b, 1, i);
            y[i] = holds(p, u < v, u == v, u > v);
        } else {
            const int64_t u = comparable(p, b, 0, i, first), v = comparable(p, b, 1, i, second);
            y[i] = holds(p, u < v, u == v, u > v);
        }
    }
}

const opc_operator opc_comparison = {
    .names = OPC_NAMES("less", "less_equal", "greater", "greater_equal", "equal", "not_equal"),
    .min_inputs = 2,
    .max_inputs = 2,
    .dtypes_by_name = OPC_DTYPES_OF_VERSION_1 | OPC_DTYPE(OPC_BOOL) | OPC_DTYPE(OPC_FLOAT16) | OPC_DTYPE(OPC_BFLOAT16),
    .check = check,
    .run = run,
};
