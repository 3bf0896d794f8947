/* cast, and the operators of one operand that are exact: abs, neg, floor, ceil, round, logical_not and zeros_like. */
#include "fixed_point.h"
#include "reals.h"
#include "view.h"

static int64_t load_integer(const opc_tensor *t, const void *data, int32_t i) {
    return t->dtype == OPC_BOOL ? ((const uint8_t *)data)[i] : opc_load(t, data, i);
}

/* Store as many of the low bits as the dtype has. */
static void store_low_bits(const opc_tensor *t, void *data, int32_t i, uint64_t bits) {
    switch (opc_element_bytes(t->dtype)) {
        case 1: ((uint8_t *)data)[i] = (uint8_t)bits; break;
        case 2: ((uint16_t *)data)[i] = (uint16_t)bits; break;
        case 4: ((uint32_t *)data)[i] = (uint32_t)bits; break;
        default: ((uint64_t *)data)[i] = bits; break;
    }
}

static opc_fault check_cast(const opc_params *p) {
    OPC_REQUIRE(!opc_is_quantized(&p->inputs[0]) && !opc_is_quantized(&p->output), "the operator takes no scale");
    OPC_REQUIRE(p->output.dtype != OPC_INT4, "the operator gives no int4");
    return opc_same_shape(&p->inputs[0], &p->output) ? NULL : OPC_WRONG_OUTPUT_SHAPE;
}

static opc_fault check_floats_fit(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *x = &p->inputs[0], *y = &p->output;
    if (!opc_holds_reals(x) || opc_holds_reals(y) || y->dtype == OPC_BOOL) return NULL;
    const double count = ldexp(1, 8 * (int)opc_element_bytes(y->dtype)), least = y->dtype == OPC_UINT8 ? 0 : -count / 2;
    for (int32_t i = 0; i < x->size; i++) {
        const double whole = trunc(opc_real_element(x, b->inputs[0], i));
        OPC_REQUIRE(whole >= least && whole < least + count, "a float does not fit the output's dtype");
    }
    return NULL;
}

static void cast_real(const opc_tensor *y, void *output, int32_t i, double x) {
    if (opc_holds_reals(y)) opc_set_real_element(y, output, i, x);
    else store_low_bits(y, output, i, (uint64_t)(y->dtype == OPC_BOOL ? x != 0 : (int64_t)x));
}

static void cast_integer(const opc_tensor *y, void *output, int32_t i, int64_t x) {
    if (opc_holds_reals(y)) opc_set_real_element(y, output, i, (float)x);
    else store_low_bits(y, output, i, (uint64_t)(y->dtype == OPC_BOOL ? x != 0 : x));
}

static void run_cast(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *x = &p->inputs[0], *y = &p->output;
    for (int32_t i = 0; i < y->size; i++) {
        if (opc_holds_reals(x)) cast_real(y, b->output, i, opc_real_element(x, b->inputs[0], i));
        else cast_integer(y, b->output, i, load_integer(x, b->inputs[0], i));
    }
}

static bool takes_type(const opc_params *p) {
    const opc_tensor *x = &p->inputs[0];
    const bool is_signed = x->dtype != OPC_UINT8 && x->dtype != OPC_BOOL;
    if (opc_is(p, "abs") && opc_is_quantized(x)) return x->dtype == OPC_INT8 || x->dtype == OPC_INT16;
    if (opc_is_quantized(x)) return false;
    if (opc_is(p, "abs")) return opc_is_float(x) || x->dtype == OPC_INT16 || x->dtype == OPC_INT32;
    if (opc_is(p, "neg")) return is_signed;
    if (opc_is(p, "zeros_like")) return is_signed && opc_element_bytes(x->dtype) != 2;
    return opc_is(p, "logical_not") ? x->dtype == OPC_BOOL : opc_holds_reals(x);
}

static opc_fault check_exact(const opc_params *p) {
    const opc_tensor *x = &p->inputs[0], *y = &p->output;
    OPC_REQUIRE(takes_type(p), "the operator does not take this type");
    OPC_CHECK(opc_is_quantized(x) ? opc_check_signed_arithmetic(x, y) : opc_check_stored_alike(x, y));
    return opc_same_shape(x, y) ? NULL : OPC_WRONG_OUTPUT_SHAPE;
}

static double of_real(const opc_params *p, double x) {
    if (opc_is(p, "abs")) return fabs(x);
    if (opc_is(p, "neg")) return -x;
    if (opc_is(p, "floor")) return floor(x);
    if (opc_is(p, "ceil")) return ceil(x);
    return opc_is(p, "round") ? rint(x) : 0;
}

static uint64_t of_integer(const opc_params *p, int64_t x) {
    if (opc_is(p, "zeros_like")) return 0;
    if (opc_is(p, "logical_not")) return x == 0;
    return opc_is(p, "neg") || x < 0 ? 0 - (uint64_t)x : (uint64_t)x;
}

static void run_quantized_abs(const opc_tensor *x, const opc_tensor *y, const opc_buffers *b) {
    const opc_rescale rescale = opc_rescale_of((double)x->scale / y->scale);
    for (int32_t i = 0; i < y->size; i++) {
        const int64_t minus_zero = opc_load(x, b->inputs[0], i) - x->zero_point;
        const int64_t steps = opc_rescale_double_rounding(minus_zero < 0 ? -minus_zero : minus_zero, rescale);
        opc_store(y, b->output, i, y->zero_point + steps, opc_range_of(y->dtype));
    }
}

static void run_plain(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *x = &p->inputs[0], *y = &p->output;
    for (int32_t i = 0; i < y->size; i++) {
        if (opc_holds_reals(x)) opc_set_real_element(y, b->output, i, of_real(p, opc_real_element(x, b->inputs[0], i)));
        else store_low_bits(y, b->output, i, of_integer(p, load_integer(x, b->inputs[0], i)));
    }
}

static void run_exact(const opc_params *p, const opc_buffers *b) {
    if (opc_is_quantized(&p->output)) run_quantized_abs(&p->inputs[0], &p->output, b);
    else run_plain(p, b);
}

const opc_operator opc_cast = {
    .names = OPC_NAMES("cast"),
    .min_inputs = 1,
    .max_inputs = 1,
    .dtypes_by_name = OPC_EVERY_DTYPE,
    .check = check_cast,
    .check_values = check_floats_fit,
    .run = run_cast,
};

const opc_operator opc_exact = {
    .names = OPC_NAMES("abs", "neg", "floor", "ceil", "round", "logical_not", "zeros_like"),
    .min_inputs = 1,
    .max_inputs = 1,
    .dtypes_by_name = OPC_COPIED_DTYPES,
    .check = check_exact,
    .run = run_exact,
};
