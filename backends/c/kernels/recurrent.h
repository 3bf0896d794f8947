/* What the kernels with state share. */
#ifndef OPC_RECURRENT_H
#define OPC_RECURRENT_H

#include "activation.h"
#include "dynamic_range.h"

#define OPC_DTYPES_OR_ABSENT (OPC_DTYPES_OF_VERSION_1 | OPC_DTYPE(OPC_ABSENT))

static inline bool opc_has_input(const opc_params *p, int32_t i) {
    return i < p->input_count && opc_input(p, i)->dtype != OPC_ABSENT;
}

static inline bool opc_is_vector(const opc_tensor *t, int32_t length) { return t->rank == 1 && t->shape[0] == length; }

static inline bool opc_is_matrix(const opc_tensor *t, int32_t rows, int64_t columns) {
    return t->rank == 2 && t->shape[0] == rows && t->shape[1] == columns;
}

/* Weights are float32, or quantized with zero point 0. */
static inline opc_fault opc_check_symmetric(const opc_tensor *t, int32_t dtype) {
    OPC_REQUIRE(t->dtype == dtype, "weights or a state have the wrong dtype");
    OPC_REQUIRE(opc_is_float(t) || (opc_is_quantized(t) && t->symmetric), "this tensor needs a scale and zero point 0");
    return NULL;
}

/* The real value of an element of an input that is float32 or symmetric. */
static inline double opc_real_entry(const opc_params *p, const opc_buffers *b, int32_t place, int32_t i) {
    const opc_tensor *t = opc_input(p, place);
    const void *data = opc_input_data(b, place);
    return opc_is_float(t) ? ((const float *)data)[i] : t->scale * (double)opc_load(t, data, i);
}

/* The quantizer of a dynamic-range layer, for an item of so many values. */
static inline opc_item_quantizer opc_quantizer_for(const opc_params *p, const float *item, int32_t length) {
    return opc_item_quantizer_of(item, length, opc_int(p, "asymmetric_input"));
}

static inline double opc_on_grid(const opc_item_quantizer *q, float x) {
    return (double)q->scale * opc_centred_steps(q, x);
}

/* The sum of the products of a row of input `matrix` with as many elements of a vector, from `start` on. Beside
 * integer weights, those elements are quantized first. */
static inline double opc_real_dot(const opc_params *p, const opc_buffers *b, int32_t matrix, int32_t row,
                                  const void *vector, int32_t start) {
    const int32_t length = opc_input(p, matrix)->shape[1];
    const float *values = (const float *)vector + start;
    double sum = 0;
    if (opc_is_float(opc_input(p, matrix))) {
        for (int32_t k = 0; k < length; k++) sum += opc_real_entry(p, b, matrix, row * length + k) * values[k];
        return sum;
    }
    const opc_item_quantizer q = opc_quantizer_for(p, values, length);
    const int8_t *weights = (const int8_t *)opc_input_data(b, matrix) + row * length;
    for (int32_t k = 0; k < length; k++) sum += weights[k] * opc_centred_steps(&q, values[k]);
    return sum * q.scale * opc_input(p, matrix)->scale;
}

/* The same in integers. The vector is stored as `like` says, and its zero point is taken off. */
static inline int64_t opc_integer_dot(const opc_params *p, const opc_buffers *b, int32_t matrix, int32_t row,
                                      const opc_tensor *like, const void *vector, int32_t start) {
    const opc_tensor *weights = opc_input(p, matrix);
    const int32_t length = weights->shape[1];
    int64_t sum = 0;
    for (int32_t k = 0; k < length; k++) {
        sum += opc_load(weights, opc_input_data(b, matrix), row * length + k) *
               (opc_load(like, vector, start + k) - like->zero_point);
    }
    return sum;
}

#endif
