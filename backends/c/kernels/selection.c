/* maximum and minimum. Operands and output are stored alike, so each result is a copy of one operand. */
#include <math.h>

#include "broadcast.h"

static opc_fault check(const opc_params *p) {
    const opc_tensor *y = &p->output;
    OPC_CHECK(opc_check_stored_alike(&p->inputs[0], y));
    OPC_CHECK(opc_check_stored_alike(&p->inputs[1], y));
    OPC_REQUIRE(opc_is_narrow(y) == opc_is_quantized(y), "8-bit and 16-bit integers have a scale here, and no others");
    return opc_check_broadcast(&p->inputs[0], &p->inputs[1], y);
}

/* Whether element `i` of the output is the second operand. NaN wins against every number. */
static bool takes_second(const opc_params *p, const opc_buffers *b, int32_t i, bool lesser) {
    if (!opc_is_float(&p->output)) {
        const int64_t first = opc_integer_operand(p, b, 0, i), second = opc_integer_operand(p, b, 1, i);
        return lesser ? second < first : second > first;
    }
    const float first = opc_float_operand(p, b, 0, i), second = opc_float_operand(p, b, 1, i);
    return isnan(second) || (lesser ? second < first : second > first);
}

static void run(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *y = &p->output;
    const bool lesser = opc_is(p, "minimum");
    for (int32_t i = 0; i < y->size; i++) {
        const int operand = takes_second(p, b, i, lesser);
        opc_copy(y, b->output, i, b->inputs[operand], opc_broadcast_source(&p->inputs[operand], y, i), 1);
    }
}

const opc_operator opc_selection = {
    .names = OPC_NAMES("maximum", "minimum"),
    .min_inputs = 2,
    .max_inputs = 2,
    .dtypes_by_name = OPC_DTYPES_OF_VERSION_1,
    .check = check,
    .run = run,
};
