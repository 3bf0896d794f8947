/* quantize, from float or from another integer encoding, and dequantize. */
#include "encoding.h"
#include "fixed_point.h"
#include "float16.h"

static opc_fault check_encoded(const opc_tensor *t) {
    OPC_REQUIRE(opc_is_narrow(t) || t->dtype == OPC_INT32, "a quantized tensor must be int8, uint8, int16 or int32");
    return opc_is_quantized(t) ? NULL : "an integer tensor needs a scale here";
}

static opc_fault check_quantize(const opc_params *p) {
    if (!opc_is_float(&p->inputs[0])) OPC_CHECK(check_encoded(&p->inputs[0]));
    OPC_CHECK(check_encoded(&p->output));
    return opc_same_shape(&p->inputs[0], &p->output) ? NULL : OPC_WRONG_OUTPUT_SHAPE;
}

static void quantize_floats(const opc_tensor *y, const float *input, void *output) {
    const opc_range range = opc_range_of(y->dtype);
    for (int32_t i = 0; i < y->size; i++) opc_store(y, output, i, opc_quantize_value(y, input[i]), range);
}

static void requantize(const opc_params *p, const void *input, void *output) {
    const opc_tensor *x = &p->inputs[0], *y = &p->output;
    const opc_range range = opc_range_of(y->dtype);
    const opc_rescale m = opc_stated_or(p, p->output_rescale, (double)x->scale / y->scale);
    for (int32_t i = 0; i < y->size; i++) {
        const int64_t minus_zero = opc_load(x, input, i) - x->zero_point;
        opc_store(y, output, i, y->zero_point + opc_rescale_double_rounding(minus_zero, m), range);
    }
}

static void run_quantize(const opc_params *p, const opc_buffers *b) {
    if (opc_is_float(&p->inputs[0])) quantize_floats(&p->output, b->inputs[0], b->output);
    else requantize(p, b->inputs[0], b->output);
}

static opc_fault check_dequantize(const opc_params *p) {
    const opc_tensor *x = &p->inputs[0];
    if (x->dtype == OPC_INT4) OPC_CHECK(opc_check_quantized(x));
    else if (x->dtype != OPC_FLOAT16) OPC_CHECK(check_encoded(x));
    OPC_CHECK(opc_check_entries(x, &p->input_quantizations[0]));
    OPC_REQUIRE(opc_is_float(&p->output), "the output must be float32");
    return opc_same_shape(&p->inputs[0], &p->output) ? NULL : OPC_WRONG_OUTPUT_SHAPE;
}

static void run_dequantize(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *x = &p->inputs[0];
    float *y = b->output;
    for (int32_t i = 0; i < x->size; i++) {
        if (x->dtype == OPC_FLOAT16) {
            y[i] = (float)opc_from_float16(((const uint16_t *)b->inputs[0])[i]);
            continue;
        }
        const opc_encoding own = opc_encoding_at(p, b, 0, i);
        y[i] = (float)(own.scale * (double)(opc_load(x, b->inputs[0], i) - own.zero_point));
    }
}

const opc_operator opc_quantize = {
    .names = OPC_NAMES("quantize"),
    .min_inputs = 1,
    .max_inputs = 1,
    .check = check_quantize,
    .run = run_quantize,
};

const opc_operator opc_dequantize = {
    .names = OPC_NAMES("dequantize"),
    .min_inputs = 1,
    .max_inputs = 1,
    .dtypes_by_name = OPC_DTYPES_OF_VERSION_1 | OPC_DTYPE(OPC_FLOAT16) | OPC_DTYPE(OPC_INT4),
    .any_quantization = true,
    .check = check_dequantize,
    .run = run_dequantize,
};
