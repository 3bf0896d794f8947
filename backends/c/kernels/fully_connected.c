/* fully_connected: x, read as rows of the weights' length, times the transposed weights. */
#include "activation.h"
#include "encoding.h"
#include "weighted.h"

/* The output is [rows, outputs], or keeps the leading axes of an input whose last axis is a row. */
static bool output_fits(const opc_tensor *x, const opc_tensor *y, int32_t outputs, int32_t length) {
    if (y->rank == 2 && y->shape[0] == x->size / length && y->shape[1] == outputs) return true;
    if (x->rank == 0 || x->shape[x->rank - 1] != length) return false;
    opc_tensor kept = *x;
    kept.shape[x->rank - 1] = outputs;
    return opc_same_shape(y, &kept);
}

static int32_t block_size(const opc_params *p) { return p->input_quantizations[1].block_size; }

static opc_fault check(const opc_params *p) {
    const opc_tensor *x = &p->inputs[0], *w = &p->inputs[1];
    OPC_REQUIRE(w->rank == 2, "the weights must be [out, in]");
    OPC_REQUIRE(x->size % w->shape[1] == 0, "the input does not split into rows of the weights' length");
    OPC_CHECK(opc_check_weighted(p, w->shape[0]));
    if (block_size(p)) {
        OPC_REQUIRE(p->input_quantizations[1].axis == 1 && w->shape[1] % block_size(p) == 0, "blocks divide the rows");
        OPC_CHECK(opc_check_entries(w, &p->input_quantizations[1]));
    }
    return output_fits(x, &p->output, w->shape[0], w->shape[1]) ? NULL : OPC_WRONG_OUTPUT_SHAPE;
}

static void run_float(const opc_params *p, const opc_buffers *b, int32_t outputs, int32_t length) {
    const float *x = b->inputs[0], *w = b->inputs[1];
    float *y = b->output;
    for (int32_t i = 0; i < p->output.size; i++) {
        const int32_t row = i / outputs, channel = i % outputs;
        double sum = 0;
        for (int32_t k = 0; k < length; k++) sum += (double)x[row * length + k] * w[channel * length + k];
        y[i] = opc_finish_float(p, b, channel, sum);
    }
}

static void run_quantized(const opc_params *p, const opc_buffers *b, int32_t outputs, int32_t length) {
    const opc_tensor *x = &p->inputs[0];
    const opc_range range = opc_activation_range(p);
    for (int32_t i = 0; i < p->output.size; i++) {
        const int32_t row = i / outputs, channel = i % outputs;
        const int64_t weight_zero = b->weight_zero_points[channel];
        int64_t sum = 0;
        for (int32_t k = 0; k < length; k++) {
            const int64_t value = opc_load(x, b->inputs[0], row * length + k);
            sum += (value - x->zero_point) * (opc_weight(p, b, channel * length + k) - weight_zero);
        }
        opc_store(&p->output, b->output, i, opc_finish_quantized(p, b, channel, sum), range);
    }
}

static opc_fault check_values(const opc_params *p, const opc_buffers *b) {
    return opc_check_items(p, b, p->inputs[1].shape[1]);
}

static void run_dynamic_range(const opc_params *p, const opc_buffers *b, int32_t outputs, int32_t length) {
    const float *item = b->inputs[0];
    float *y = b->output;
    for (int32_t start = 0; start < p->output.size; start += outputs, item += length) {
        const opc_item_quantizer q = opc_item_quantizer_of(item, length, opc_int(p, "asymmetric_input"));
        for (int32_t unit = 0; unit < outputs; unit++) {
            int64_t total = 0;
            for (int32_t k = 0; k < length; k++) {
                total += opc_centred_steps(&q, item[k]) * opc_weight(p, b, unit * length + k);
            }
            y[start + unit] = opc_finish_dynamic_range(p, b, unit, total, &q);
        }
    }
}

/* Each weight takes the scale of its block, and the input always has a zero point. */
static void run_in_blocks(const opc_params *p, const opc_buffers *b, int32_t outputs, int32_t length) {
    for (int32_t i = 0; i < p->output.size; i++) {
        const float *item = (const float *)b->inputs[0] + i / outputs * length;
        const opc_item_quantizer q = opc_item_quantizer_of(item, length, true);
        const int32_t unit = i % outputs;
        double sum = 0;
        for (int32_t k = 0, at = unit * length; k < length; k++, at++) {
            sum += opc_encoding_at(p, b, 1, at).scale * (double)(opc_centred_steps(&q, item[k]) * opc_weight(p, b, at));
        }
        ((float *)b->output)[i] = opc_finish_float(p, b, unit, sum * q.scale);
    }
}

static void run(const opc_params *p, const opc_buffers *b) {
    const int32_t outputs = p->inputs[1].shape[0], length = p->inputs[1].shape[1];
    if (block_size(p)) run_in_blocks(p, b, outputs, length);
    else if (opc_is_dynamic_range(p)) run_dynamic_range(p, b, outputs, length);
    else if (opc_is_float(&p->output)) run_float(p, b, outputs, length);
    else run_quantized(p, b, outputs, length);
}

const opc_operator opc_fully_connected = {
    .names = OPC_NAMES("fully_connected"),
    .min_inputs = 2,
    .max_inputs = 3,
    .dtypes_by_name = OPC_WEIGHTED_DTYPES,
    .any_quantization = true,
    .check = check,
    .check_values = check_values,
    .run = run,
};
