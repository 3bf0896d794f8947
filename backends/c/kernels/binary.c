/* mul, add and sub. */
#include "activation.h"
#include "broadcast.h"
#include "float16.h"

static opc_fault check_type(const opc_tensor *t, int32_t dtype) {
    OPC_REQUIRE(t->dtype == dtype, "the operands and the output must have one dtype");
    OPC_REQUIRE(opc_is_per_tensor(t), OPC_ONLY_WEIGHTS_PER_CHANNEL);
    if (opc_is_narrow(t)) return opc_check_quantized(t);
    return opc_is_quantized(t) ? "only 8-bit and 16-bit integers have a scale here" : NULL;
}

static opc_fault check(const opc_params *p) {
    OPC_CHECK(check_type(&p->inputs[0], p->inputs[0].dtype));
    OPC_CHECK(check_type(&p->inputs[1], p->inputs[0].dtype));
    OPC_CHECK(check_type(&p->output, p->inputs[0].dtype));
    return opc_check_broadcast(&p->inputs[0], &p->inputs[1], &p->output);
}

static int64_t minus_zero(const opc_params *p, const opc_buffers *b, int operand, int32_t i) {
    return opc_integer_operand(p, b, operand, i) - p->inputs[operand].zero_point;
}

static int64_t combine(const opc_params *p, int64_t u, int64_t v) {
    return opc_is(p, "mul") ? u * v : opc_is(p, "add") ? u + v : u - v;
}

static void run_float(const opc_params *p, const opc_buffers *b) {
    float *y = b->output;
    for (int32_t i = 0; i < p->output.size; i++) {
        const float u = opc_float_operand(p, b, 0, i), v = opc_float_operand(p, b, 1, i);
        y[i] = opc_activate(p, opc_is(p, "mul") ? u * v : opc_is(p, "add") ? u + v : u - v);
    }
}

/* A double holds the result exactly, so it is rounded only once. */
static void run_float16(const opc_params *p, const opc_buffers *b) {
    const uint16_t *first = b->inputs[0], *second = b->inputs[1];
    uint16_t *y = b->output;
    for (int32_t i = 0; i < p->output.size; i++) {
        const double u = opc_from_float16(first[opc_broadcast_source(&p->inputs[0], &p->output, i)]);
        const double v = opc_from_float16(second[opc_broadcast_source(&p->inputs[1], &p->output, i)]);
        const double exact = opc_is(p, "mul") ? u * v : opc_is(p, "add") ? u + v : u - v;
        y[i] = opc_to_float16(opc_clamp_real(exact, opc_float_ends(p)));
    }
}

static int64_t wrap_to_int32(int64_t x) {
    const int64_t low = (uint32_t)x;
    return low > INT32_MAX ? low - (INT64_C(1) << 32) : low;
}

static void run_int32(const opc_params *p, const opc_buffers *b) {
    const opc_range range = opc_activation_range(p);
    for (int32_t i = 0; i < p->output.size; i++) {
        const int64_t exact = combine(p, minus_zero(p, b, 0, i), minus_zero(p, b, 1, i));
        opc_store(&p->output, b->output, i, wrap_to_int32(exact), range);
    }
}

/* Unsigned numbers wrap, where signed ones would overflow. */
static void run_int64(const opc_params *p, const opc_buffers *b) {
    const opc_range narrow = opc_activation_range(p);
    const bool has_max = p->activation != OPC_ACTIVATION_NONE && p->activation != OPC_ACTIVATION_RELU;
    const int64_t min = p->activation != OPC_ACTIVATION_NONE ? narrow.min : INT64_MIN;
    const int64_t max = has_max ? narrow.max : INT64_MAX;
    int64_t *y = b->output;
    for (int32_t i = 0; i < p->output.size; i++) {
        const uint64_t u = (uint64_t)opc_integer_operand(p, b, 0, i), v = (uint64_t)opc_integer_operand(p, b, 1, i);
        const uint64_t bits = opc_is(p, "mul") ? u * v : opc_is(p, "add") ? u + v : u - v;
        memcpy(&y[i], &bits, sizeof bits);
        y[i] = opc_clamp(y[i], min, max);
    }
}

static void run_quantized_mul(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *y = &p->output;
    const opc_range range = opc_activation_range(p);
    const opc_rescale to_output =
        opc_stated_or(p, p->output_rescale, (double)p->inputs[0].scale * p->inputs[1].scale / y->scale);
    for (int32_t i = 0; i < y->size; i++) {
        const int64_t product = minus_zero(p, b, 0, i) * minus_zero(p, b, 1, i);
        opc_store(y, b->output, i, y->zero_point + opc_rescale_double_rounding(product, to_output), range);
    }
}

/* The terms meet on a common scale, far finer than either's own. */
static void run_quantized_sum(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *y = &p->output;
    const opc_range range = opc_activation_range(p);
    const int32_t refinement = INT32_C(1) << (y->dtype == OPC_INT16 ? 15 : 20);
    const double common = 2 * fmax(p->inputs[0].scale, p->inputs[1].scale);
    const opc_rescale from_first = opc_stated_or(p, p->input_rescales[0], p->inputs[0].scale / common);
    const opc_rescale from_second = opc_stated_or(p, p->input_rescales[1], p->inputs[1].scale / common);
    const opc_rescale to_output = opc_stated_or(p, p->output_rescale, common / ((double)refinement * y->scale));
    for (int32_t i = 0; i < y->size; i++) {
        const int64_t u = opc_rescale_double_rounding(minus_zero(p, b, 0, i) * refinement, from_first);
        const int64_t v = opc_rescale_double_rounding(minus_zero(p, b, 1, i) * refinement, from_second);
        opc_store(y, b->output, i, y->zero_point + opc_rescale_double_rounding(combine(p, u, v), to_output), range);
    }
}

static void run(const opc_params *p, const opc_buffers *b) {
    if (opc_is_float(&p->output)) run_float(p, b);
    else if (p->output.dtype == OPC_FLOAT16) run_float16(p, b);
    else if (p->output.dtype == OPC_INT64) run_int64(p, b);
    else if (!opc_is_quantized(&p->output)) run_int32(p, b);
    else if (opc_is(p, "mul")) run_quantized_mul(p, b);
    else run_quantized_sum(p, b);
}

const opc_operator opc_binary = {
    .names = OPC_NAMES("mul", "add", "sub"),
    .min_inputs = 2,
    .max_inputs = 2,
    .dtypes_by_name = OPC_DTYPES_OF_VERSION_1 | OPC_DTYPE(OPC_FLOAT16),
    .check = check,
    .run = run,
};
