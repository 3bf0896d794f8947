#include "dynamic_range.h"

#include <math.h>

opc_fault opc_check_items(const opc_params *p, const opc_buffers *b, int32_t length) {
    if (!opc_is_dynamic_range(p)) return NULL;
    const float *x = b->inputs[0];
    for (int32_t start = 0; start < p->inputs[0].size; start += length) {
        bool all_zero = true, all_tiny = true;
        for (int32_t i = start; i < start + length; i++) {
            OPC_REQUIRE(fabsf(x[i]) <= 0x1p126f, "a value is too large for a scale, or is NaN");
            all_zero = all_zero && x[i] == 0;
            all_tiny = all_tiny && fabsf(x[i]) < 0x1p-118f;
        }
        OPC_REQUIRE(all_zero || !all_tiny, "an item's values are too small for a scale");
    }
    return NULL;
}

opc_item_quantizer opc_item_quantizer_of(const float *item, int32_t length, bool asymmetric) {
    float low = 0, high = 0;
    for (int32_t i = 0; i < length; i++) {
        low = fminf(low, item[i]);
        high = fmaxf(high, item[i]);
    }
    const float reach = fmaxf(-low, high);
    if (reach < 0x1p-118f) return (opc_item_quantizer){1, 1, 0, 0}; /* zeros, or a state that has died away */
    if (!asymmetric) return (opc_item_quantizer){reach / 127, 127 / reach, 0, -INT8_MAX};
    const double step = (double)(high - low) / 255, below = -low / step, above = high / step;
    const double zero_point = 128 + below < 127 + above ? below - 128 : 127 - above; /* from the nearer end */
    return (opc_item_quantizer){(float)step, 1 / (float)step, (int32_t)round(zero_point), INT8_MIN};
}

int32_t opc_centred_steps(const opc_item_quantizer *q, float x) {
    const int64_t stored = q->zero_point + (int64_t)roundf(x * q->steps_per_unit);
    return (int32_t)opc_clamp(stored, q->least, INT8_MAX) - q->zero_point;
}
