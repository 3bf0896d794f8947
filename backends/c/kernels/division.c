/* div, floor_div and floor_mod. */
#include <math.h>

#include "activation.h"
#include "approximations.h"
#include "broadcast.h"
#include "fixed_point.h"

static opc_fault check(const opc_params *p) {
    const bool is_div = opc_is(p, "div");
    OPC_REQUIRE(p->output.dtype != OPC_INT64 || opc_is(p, "floor_mod"), "only floor_mod takes int64");
    OPC_REQUIRE(p->output.dtype != OPC_UINT8 || is_div, "only div takes uint8");
    return opc_check_alike_broadcast(p, is_div && opc_is_narrow(&p->output));
}

static int64_t minus_zero(const opc_params *p, const opc_buffers *b, int operand, int32_t i) {
    return opc_integer_operand(p, b, operand, i) - p->inputs[operand].zero_point;
}

static opc_fault check_values(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *y = &p->output;
    for (int32_t i = 0; i < y->size; i++) {
        if (opc_is_float(y)) {
            OPC_REQUIRE(opc_float_operand(p, b, 1, i) != 0 || !opc_is(p, "floor_div"), "a divisor is 0");
            continue;
        }
        OPC_REQUIRE(minus_zero(p, b, 1, i) != 0, "a divisor is 0");
        if (opc_is_quantized(y) || opc_is(p, "floor_mod") || minus_zero(p, b, 1, i) != -1) continue;
        OPC_REQUIRE(minus_zero(p, b, 0, i) != opc_range_of(y->dtype).min, "a quotient does not fit the dtype");
    }
    return NULL;
}

static int32_t bit_count(int64_t x) {
    int32_t bits = 0;
    while (x >> bits) bits++;
    return bits;
}

/* The dividend, moved up to fill 32 bits, times the divisor's reciprocal, times the multiplier, moved down again. */
static int64_t scaled_quotient(int64_t dividend, int64_t divisor, opc_rescale m) {
    if (divisor < 0) return scaled_quotient(-dividend, -divisor, m);
    const int32_t divisor_bits = bit_count(divisor) - 1, spare = 31 - bit_count(dividend < 0 ? ~dividend : dividend);
    const int64_t fraction = (divisor << (31 - divisor_bits)) - (INT64_C(1) << 31);
    const int64_t quotient = opc_multiply_q31(dividend * (INT64_C(1) << spare), opc_reciprocal_q31(fraction));
    const int64_t shift = opc_clamp(divisor_bits + spare - m.shift, -30, 62);
    return opc_shift_half_away(opc_multiply_q31(quotient, m.multiplier), (int)shift);
}

static opc_rescale quotient_rescale(const opc_params *p) {
    return opc_rescale_of(p->inputs[0].scale / ((double)p->inputs[1].scale * p->output.scale));
}

static void run_float_div(const opc_params *p, const opc_buffers *b) {
    float *y = b->output;
    for (int32_t i = 0; i < p->output.size; i++) {
        y[i] = opc_activate(p, opc_float_operand(p, b, 0, i) / opc_float_operand(p, b, 1, i));
    }
}

static void run_integer_div(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *y = &p->output;
    const opc_range range = opc_activation_range(p);
    const opc_rescale m = opc_is_quantized(y) ? quotient_rescale(p) : (opc_rescale){0};
    for (int32_t i = 0; i < y->size; i++) {
        const int64_t u = minus_zero(p, b, 0, i), v = minus_zero(p, b, 1, i);
        opc_store(y, b->output, i, opc_is_quantized(y) ? y->zero_point + scaled_quotient(u, v, m) : u / v, range);
    }
}

static float float_modulus(float u, float v) {
    const float rest = fmodf(u, v);
    return (rest < 0 && v > 0) || (rest > 0 && v < 0) ? rest + v : rest;
}

static int64_t integer_modulus(int64_t u, int64_t v) {
    const int64_t rest = v == -1 ? 0 : u % v; /* the least int64 over -1 would trap */
    return (rest < 0 && v > 0) || (rest > 0 && v < 0) ? rest + v : rest;
}

static void run_float_floor(const opc_params *p, const opc_buffers *b, bool gives_rest) {
    float *y = b->output;
    for (int32_t i = 0; i < p->output.size; i++) {
        const float u = opc_float_operand(p, b, 0, i), v = opc_float_operand(p, b, 1, i);
        y[i] = gives_rest ? float_modulus(u, v) : (float)floor((double)u / v);
    }
}

static void run_integer_floor(const opc_params *p, const opc_buffers *b, bool gives_rest) {
    const opc_tensor *y = &p->output;
    for (int32_t i = 0; i < y->size; i++) {
        const int64_t u = minus_zero(p, b, 0, i), v = minus_zero(p, b, 1, i), rest = integer_modulus(u, v);
        if (y->dtype == OPC_INT64) ((int64_t *)b->output)[i] = rest;
        else opc_store(y, b->output, i, gives_rest ? rest : (u - rest) / v, opc_range_of(y->dtype));
    }
}

static void run(const opc_params *p, const opc_buffers *b) {
    if (opc_is(p, "div")) (opc_is_float(&p->output) ? run_float_div : run_integer_div)(p, b);
    else (opc_is_float(&p->output) ? run_float_floor : run_integer_floor)(p, b, opc_is(p, "floor_mod"));
}

const opc_operator opc_division = {
    .names = OPC_NAMES("div", "floor_div", "floor_mod"),
    .min_inputs = 2,
    .max_inputs = 2,
    .dtypes_by_name = OPC_DTYPES_OF_VERSION_1,
    .check = check,
    .check_values = check_values,
    .run = run,
};
