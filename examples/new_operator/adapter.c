/* bag_of_rows for int8 tables, in the golden arithmetic. */
#include <math.h>

#include "opconform.h"

opc_result opc_plan(const opc_params *p) {
    if (!opc_is(p, "bag_of_rows")) return opc_unsupported("only bag_of_rows");
    if (p->inputs[0].dtype != OPC_INT8) return opc_unsupported("only int8");
    return opc_ok(0);
}

/* x times a real multiplier, with TFLite Micro's two roundings. A double holds each step exactly. */
static double rescale(int32_t x, double multiplier) {
    int exponent;
    double q = round(ldexp(frexp(multiplier, &exponent), 31));
    if (q == 0x1p31) q /= 2, exponent++;
    const double high = floor(ldexp(x * q, (exponent > 0 ? exponent : 0) - 31) + 0.5);
    return exponent < 0 ? round(ldexp(high, exponent)) : high;
}

int opc_run(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *t = &p->inputs[0], *y = &p->outputs[0];
    const opc_quantization *per_row = &p->input_quantizations[0];
    const int8_t *table = b->inputs[0];
    const int32_t *indices = b->inputs[1], count = p->inputs[1].shape[1], width = t->shape[1];
    int8_t *sums = b->outputs[0];
    int32_t *places = b->outputs[1];
    for (int32_t i = 0; i < y->size; i++) {
        double sum = y->zero_point, greatest = -INFINITY;
        for (int32_t place = 0; place < count; place++) {
            const int32_t row = indices[i / width * count + place];
            const double scale = per_row->count ? b->scales[per_row->start + row] : t->scale;
            const int32_t zero_point = per_row->count ? b->zero_points[per_row->start + row] : t->zero_point;
            const int32_t value = table[row * width + i % width] - zero_point;
            sum += rescale(value, scale / y->scale);
            if (value * scale > greatest) greatest = value * scale, places[i] = place;
        }
        sums[i] = (int8_t)fmin(fmax(sum, -128), 127);
    }
    return 0;
}
