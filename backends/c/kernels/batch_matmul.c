/* batch_matmul: products of matrices on the last two axes, with the axes before them broadcast. */
#include "broadcast.h"
#include "dynamic_range.h"
#include "fixed_point.h"

/* An operand's matrices, after any transposition. */
typedef struct {
    opc_tensor batch; /* the axes before them */
    opc_axis rows, columns;
} matrices;

static matrices matrices_of(const opc_tensor *t, bool transposed) {
    const opc_axis outer = {t->shape[t->rank - 2], t->shape[t->rank - 1]}, inner = {t->shape[t->rank - 1], 1};
    matrices m = {*t, transposed ? inner : outer, transposed ? outer : inner};
    m.batch.rank -= 2;
    m.batch.size /= outer.length * inner.length;
    return m;
}

static matrices left_of(const opc_params *p) { return matrices_of(&p->inputs[0], opc_int(p, "transpose_a")); }
static matrices right_of(const opc_params *p) { return matrices_of(&p->inputs[1], opc_int(p, "transpose_b")); }

static opc_fault check(const opc_params *p) {
    OPC_CHECK(opc_check_signed_arithmetic(&p->inputs[0], &p->output));
    const opc_tensor *second = &p->inputs[1];
    OPC_CHECK(second->dtype == OPC_INT8 ? opc_check_quantized(second) : opc_check_signed_arithmetic(second, &p->output));
    OPC_REQUIRE(!opc_is_dynamic_range(p) || second->symmetric, "beside floats, b has zero point 0");
    OPC_REQUIRE(p->inputs[0].rank >= 2 && p->inputs[1].rank >= 2, "an operand has fewer than two axes");
    OPC_REQUIRE(p->output.rank >= 2, OPC_WRONG_OUTPUT_SHAPE);
    const matrices left = left_of(p), right = right_of(p), y = matrices_of(&p->output, false);
    OPC_REQUIRE(left.columns.length == right.rows.length, "a's columns and b's rows differ in number");
    OPC_CHECK(opc_check_broadcast(&left.batch, &right.batch, &y.batch));
    const bool output_fits = y.rows.length == left.rows.length && y.columns.length == right.columns.length;
    return output_fits ? NULL : OPC_WRONG_OUTPUT_SHAPE;
}

/* Whatever the items are, none may hold a value that no scale fits. */
static opc_fault check_values(const opc_params *p, const opc_buffers *b) {
    return opc_check_items(p, b, opc_int(p, "transpose_a") ? p->inputs[0].size : left_of(p).columns.length);
}

/* A row of a or a column of b. */
typedef struct {
    int32_t start;
    opc_axis along;
} vector;

static float float_product(const opc_buffers *b, vector row, vector column) {
    const float *u = b->inputs[0], *v = b->inputs[1];
    double sum = 0;
    for (int32_t k = 0; k < row.along.length; k++) {
        sum += (double)u[row.start + k * row.along.step] * v[column.start + k * column.along.step];
    }
    return (float)sum;
}

static int64_t integer_product(const opc_params *p, const opc_buffers *b, vector row, vector column) {
    const opc_tensor *u = &p->inputs[0], *v = &p->inputs[1];
    int64_t sum = 0;
    for (int32_t k = 0; k < row.along.length; k++) {
        sum += (opc_load(u, b->inputs[0], row.start + k * row.along.step) - u->zero_point) *
               (opc_load(v, b->inputs[1], column.start + k * column.along.step) - v->zero_point);
    }
    return sum;
}

/* The row is an item of its own, which is quantized first. */
static float dynamic_range_product(const opc_params *p, const opc_buffers *b, vector row, vector column) {
    const float *u = (const float *)b->inputs[0] + row.start;
    float ends[2] = {0};
    for (int32_t k = 0; k < row.along.length; k++) opc_widen(ends, u[k * row.along.step]);
    const opc_item_quantizer q = opc_item_quantizer_of(ends, 2, opc_int(p, "asymmetric_input"));
    int64_t sum = 0;
    for (int32_t k = 0; k < row.along.length; k++) {
        sum += opc_centred_steps(&q, u[k * row.along.step]) *
               opc_load(&p->inputs[1], b->inputs[1], column.start + k * column.along.step);
    }
    return (float)((double)sum * q.scale * p->inputs[1].scale);
}

static int32_t start_of(const matrices *x, const matrices *y, int32_t batch) {
    return opc_broadcast_source(&x->batch, &y->batch, batch) * x->rows.length * x->columns.length;
}

static void run(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *y = &p->output;
    const matrices left = left_of(p), right = right_of(p), out = matrices_of(y, false);
    const opc_rescale m = opc_stated_or(p, p->output_rescale, (double)p->inputs[0].scale * p->inputs[1].scale / y->scale);
    const int32_t height = out.rows.length, width = out.columns.length;
    for (int32_t i = 0; i < y->size; i++) {
        const int32_t batch = i / (height * width);
        const vector row = {start_of(&left, &out, batch) + i / width % height * left.rows.step, left.columns};
        const vector column = {start_of(&right, &out, batch) + i % width * right.columns.step, right.rows};
        if (opc_is_float(y)) {
            ((float *)b->output)[i] =
                opc_is_dynamic_range(p) ? dynamic_range_product(p, b, row, column) : float_product(b, row, column);
            continue;
        }
        const int64_t sum = integer_product(p, b, row, column);
        const int64_t scaled = y->dtype == OPC_INT16 ? opc_rescale_16_bit(sum, m) : opc_rescale_double_rounding(sum, m);
        opc_store(y, b->output, i, y->zero_point + scaled, opc_range_of(y->dtype));
    }
}

const opc_operator opc_batch_matmul = {
    .names = OPC_NAMES("batch_matmul"),
    .min_inputs = 2,
    .max_inputs = 2,
    .dtypes_by_name = OPC_DTYPES_OF_VERSION_1,
    .check = check,
    .check_values = check_values,
    .run = run,
};
