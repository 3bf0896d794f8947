/* mul, add and sub. */
#include "activation.h"

/* The length of an axis counted from the last, as broadcasting aligns them. */
static int32_t length_from_end(const opc_tensor *t, int32_t back) {
    return back < t->rank ? t->shape[t->rank - 1 - back] : 1;
}

static opc_fault check_shapes(const opc_tensor *a, const opc_tensor *b, const opc_tensor *y) {
    const int32_t rank = a->rank > b->rank ? a->rank : b->rank;
    bool output_fits = y->rank == rank;
    for (int32_t back = 0; back < rank; back++) {
        const int32_t m = length_from_end(a, back), n = length_from_end(b, back);
        OPC_REQUIRE(m == n || m == 1 || n == 1, "the shapes do not broadcast");
        output_fits = output_fits && length_from_end(y, back) == (m == 1 ? n : m);
    }
    return output_fits ? NULL : OPC_WRONG_OUTPUT_SHAPE;
}

static opc_fault check_type(const opc_tensor *t, int32_t dtype) {
    OPC_REQUIRE(t->dtype == dtype, "the operands and the output must have one dtype");
    OPC_REQUIRE(t->dtype != OPC_INT64, "only a bias may be int64");
    OPC_REQUIRE(opc_is_per_tensor(t), OPC_ONLY_WEIGHTS_PER_CHANNEL);
    if (opc_is_narrow(t)) return opc_check_quantized(t);
    return opc_is_quantized(t) ? "int32 operands are plain integers, without a scale" : NULL;
}

static opc_fault check(const opc_params *p) {
    OPC_CHECK(check_type(&p->inputs[0], p->inputs[0].dtype));
    OPC_CHECK(check_type(&p->inputs[1], p->inputs[0].dtype));
    OPC_CHECK(check_type(&p->output, p->inputs[0].dtype));
    return check_shapes(&p->inputs[0], &p->inputs[1], &p->output);
}

/* Which element of an operand goes into element `i` of the output. */
static int32_t source_of(const opc_params *p, int operand, int32_t i) {
    const opc_tensor *x = &p->inputs[operand];
    if (x->size == p->output.size) return i;
    int32_t source = 0, step = 1;
    for (int32_t back = 0; back < x->rank; back++) {
        const int32_t length = length_from_end(&p->output, back);
        if (length_from_end(x, back) > 1) {
            source += i % length * step;
            step *= length;
        }
        i /= length;
    }
    return source;
}

/* An integer operand of output element `i`, less its zero point. */
static int64_t centred(const opc_params *p, const opc_buffers *b, int operand, int32_t i) {
    return opc_load(&p->inputs[operand], b->inputs[operand], source_of(p, operand, i)) - p->inputs[operand].zero_point;
}

static int64_t combine(int32_t op, int64_t u, int64_t v) {
    return op == OPC_OP_MUL ? u * v : op == OPC_OP_ADD ? u + v : u - v;
}

static void run_float(const opc_params *p, const opc_buffers *b) {
    const float *first = b->inputs[0], *second = b->inputs[1];
    float *y = b->output;
    for (int32_t i = 0; i < p->output.size; i++) {
        const float u = first[source_of(p, 0, i)], v = second[source_of(p, 1, i)];
        y[i] = opc_activate(p, p->op == OPC_OP_MUL ? u * v : p->op == OPC_OP_ADD ? u + v : u - v);
    }
}

static int64_t wrap_to_int32(int64_t x) {
    const int64_t low = (uint32_t)x;
    return low > INT32_MAX ? low - (INT64_C(1) << 32) : low;
}

static void run_int32(const opc_params *p, const opc_buffers *b) {
    const opc_range range = opc_activation_range(p);
    for (int32_t i = 0; i < p->output.size; i++) {
        const int64_t exact = combine(p->op, centred(p, b, 0, i), centred(p, b, 1, i));
        opc_store(&p->output, b->output, i, wrap_to_int32(exact), range);
    }
}

static void run_quantized_mul(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *y = &p->output;
    const opc_range range = opc_activation_range(p);
    const opc_rescale to_output = opc_rescale_of((double)p->inputs[0].scale * p->inputs[1].scale / y->scale);
    for (int32_t i = 0; i < y->size; i++) {
        const int64_t product = centred(p, b, 0, i) * centred(p, b, 1, i);
        opc_store(y, b->output, i, y->zero_point + opc_rescale_double_rounding(product, to_output), range);
    }
}

/* The terms meet on a common scale, far finer than either's own. */
static void run_quantized_sum(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *y = &p->output;
    const opc_range range = opc_activation_range(p);
    const int32_t refinement = INT32_C(1) << (y->dtype == OPC_INT16 ? 15 : 20);
    const double common = 2 * fmax(p->inputs[0].scale, p->inputs[1].scale);
    const opc_rescale from_first = opc_rescale_of(p->inputs[0].scale / common);
    const opc_rescale from_second = opc_rescale_of(p->inputs[1].scale / common);
    const opc_rescale to_output = opc_rescale_of(common / ((double)refinement * y->scale));
    for (int32_t i = 0; i < y->size; i++) {
        const int64_t u = opc_rescale_double_rounding(centred(p, b, 0, i) * refinement, from_first);
        const int64_t v = opc_rescale_double_rounding(centred(p, b, 1, i) * refinement, from_second);
        opc_store(y, b->output, i, y->zero_point + opc_rescale_double_rounding(combine(p->op, u, v), to_output), range);
    }
}

static void run(const opc_params *p, const opc_buffers *b) {
    if (opc_is_float(&p->output)) run_float(p, b);
    else if (!opc_is_quantized(&p->output)) run_int32(p, b);
    else if (p->op == OPC_OP_MUL) run_quantized_mul(p, b);
    else run_quantized_sum(p, b);
}

const opc_operator opc_binary = {
    .names = OPC_NAMES("mul", "add", "sub"),
    .min_inputs = 2,
    .max_inputs = 2,
    .check = check,
    .run = run,
};
