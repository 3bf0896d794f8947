/* The adapter between opconform and your kernels. opconform.h documents every field, and
 * `opconform include-dir` prints its folder. */
#include "opconform.h"

/* A stand-in for your library: replace it with an #include, and list the library in opconform.yaml. */

/* x * multiplier * 2^(shift - 31) in two roundings, as TFLite Micro does it: ties upward, then ties away from zero. */
static int64_t rescale(int32_t x, opc_rescale by) {
    const int left = by.shift > 0 ? by.shift : 0, right = by.shift > 0 ? 0 : -by.shift;
    const int64_t wide = x * ((int64_t)1 << left);
    const int64_t shifted = wide > INT32_MAX ? INT32_MAX : wide < INT32_MIN ? INT32_MIN : wide;
    const int64_t high = (shifted * by.multiplier + (1 << 30)) >> 31;
    const int64_t half = ((int64_t)1 << right) >> 1;
    return high < 0 ? -((half - high) >> right) : (high + half) >> right;
}

static void mul_s8(const opc_params *p, const int8_t *a, const int8_t *b, int8_t *y) {
    for (int32_t i = 0; i < p->output.size; i++) {
        const int32_t product = (a[i] - p->inputs[0].zero_point) * (b[i] - p->inputs[1].zero_point);
        const int64_t value = rescale(product, p->output_rescale) + p->output.zero_point;
        y[i] = (int8_t)(value < p->activation_min   ? p->activation_min
                        : value > p->activation_max ? p->activation_max
                                                    : value);
    }
}

/* Decline what the library does not promise. For the rest, say how many bytes of scratch memory it needs. */
opc_result opc_plan(const opc_params *p) {
    if (p->op != OPC_OP_MUL) return opc_unsupported("only mul");
    if (p->output.dtype != OPC_INT8 || !p->output.scale_count) return opc_unsupported("only quantized int8");
    if (p->inputs[0].size != p->output.size || p->inputs[1].size != p->output.size)
        return opc_unsupported("no broadcasting");
    return opc_ok(0);
}

/* Compute the output. Return 0, or else the library's error code. */
int opc_run(const opc_params *p, const opc_buffers *b) {
    mul_s8(p, (const int8_t *)b->inputs[0], (const int8_t *)b->inputs[1], (int8_t *)b->output);
    return 0;
}
