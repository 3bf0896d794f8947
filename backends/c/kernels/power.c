/* pow. */
#include <math.h>

#include "broadcast.h"

static opc_fault check(const opc_params *p) {
    OPC_REQUIRE(opc_is_float(&p->output) || p->output.dtype == OPC_INT32, "pow takes float32 or int32");
    return opc_check_alike_broadcast(p, false);
}

static opc_fault check_values(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *exponents = &p->inputs[1];
    for (int32_t i = 0; !opc_is_float(exponents) && i < exponents->size; i++) {
        OPC_REQUIRE(opc_load(exponents, b->inputs[1], i) >= 0, "an integer exponent is negative");
    }
    return NULL;
}

/* Modulo 2^64. */
static uint64_t whole_power(uint64_t base, int64_t exponent) {
    if (exponent == 0) return 1;
    return (exponent % 2 ? base : 1) * whole_power(base * base, exponent / 2);
}

static void run(const opc_params *p, const opc_buffers *b) {
    for (int32_t i = 0; i < p->output.size; i++) {
        if (opc_is_float(&p->output)) {
            ((float *)b->output)[i] = powf(opc_float_operand(p, b, 0, i), opc_float_operand(p, b, 1, i));
        } else {
            const uint64_t base = (uint64_t)opc_integer_operand(p, b, 0, i);
            ((int32_t *)b->output)[i] = (int32_t)opc_low_word(whole_power(base, opc_integer_operand(p, b, 1, i)));
        }
    }
}

const opc_operator opc_power = {
    .names = OPC_NAMES("pow"),
    .min_inputs = 2,
    .max_inputs = 2,
    .dtypes_by_name = OPC_DTYPES_OF_VERSION_1,
    .check = check,
    .check_values = check_values,
    .run = run,
};
