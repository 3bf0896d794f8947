/* squared_difference. */
#include <math.h>

#include "broadcast.h"
#include "fixed_point.h"

static opc_fault check(const opc_params *p) {
    OPC_REQUIRE(p->output.dtype != OPC_UINT8 && p->output.dtype != OPC_INT64, "the dtype cannot be uint8 or int64");
    return opc_check_alike_broadcast(p, opc_is_narrow(&p->output));
}

static void run_float(const opc_params *p, const opc_buffers *b) {
    float *y = b->output;
    for (int32_t i = 0; i < p->output.size; i++) {
        const float difference = opc_float_operand(p, b, 0, i) - opc_float_operand(p, b, 1, i);
        y[i] = difference * difference;
    }
}

static void run_int32(const opc_params *p, const opc_buffers *b) {
    int32_t *y = b->output;
    for (int32_t i = 0; i < p->output.size; i++) {
        const uint64_t difference = (uint64_t)(opc_integer_operand(p, b, 0, i) - opc_integer_operand(p, b, 1, i));
        y[i] = (int32_t)opc_low_word(difference * difference);
    }
}

/* The operands meet on a common scale, as fine as leaves the square within 31 bits. */
static void run_quantized(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *x = p->inputs, *y = &p->output;
    const int32_t refinement = y->dtype == OPC_INT8 ? 128 : 1;
    const double common = 2 * fmax(x[0].scale, x[1].scale), step = common / refinement;
    const opc_rescale to_common[] = {opc_rescale_of(x[0].scale / common), opc_rescale_of(x[1].scale / common)};
    const opc_rescale to_output = opc_rescale_of(step * step / y->scale);
    for (int32_t i = 0; i < y->size; i++) {
        int64_t terms[2];
        for (int k = 0; k < 2; k++) {
            const int64_t centred = opc_integer_operand(p, b, k, i) - x[k].zero_point;
            terms[k] = opc_rescale_double_rounding(centred * refinement, to_common[k]);
        }
        const int64_t square = (terms[0] - terms[1]) * (terms[0] - terms[1]);
        const int64_t stored = y->zero_point + opc_rescale_double_rounding(square, to_output);
        opc_store(y, b->output, i, stored, opc_range_of(y->dtype));
    }
}

static void run(const opc_params *p, const opc_buffers *b) {
    if (opc_is_float(&p->output)) run_float(p, b);
    else if (opc_is_quantized(&p->output)) run_quantized(p, b);
    else run_int32(p, b);
}

const opc_operator opc_squared_difference = {
    .names = OPC_NAMES("squared_difference"),
    .min_inputs = 2,
    .max_inputs = 2,
    .dtypes_by_name = OPC_DTYPES_OF_VERSION_1,
    .check = check,
    .run = run,
};
