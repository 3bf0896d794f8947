/* What the kernels with state share. */
#ifndef OPC_RECURRENT_H
#define OPC_RECURRENT_H

#include "activation.h"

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

/* The sum of the products of a row of input `matrix` with as many elements of a vector, from `start` on. */
static inline double opc_real_dot(const opc_params *p, const opc_buffers *b, int32_t matrix, int32_t row,
                                  const void *vector, int32_t start) {
    const int32_t length = opc_input(p, matrix)->shape[1];
    const float *weights = opc_input_data(b, matrix), *values = vector;
    double sum = 0;
    for (int32_t k = 0; k < length; k++) sum += (double)weights[row * length + k] * values[start + k];
    return sum;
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

/* The ends of the attribute `activation`, of an operator that comes by name. */
static inline opc_real_range opc_named_activation_ends(const opc_params *p) {
    if (opc_word_is(p, "activation", "relu")) return opc_activation_ends(OPC_ACTIVATION_RELU);
    if (opc_word_is(p, "activation", "relu6")) return opc_activation_ends(OPC_ACTIVATION_RELU6);
    if (opc_word_is(p, "activation", "relu_n1_to_1")) return opc_activation_ends(OPC_ACTIVATION_RELU_N1_TO_1);
    return opc_activation_ends(OPC_ACTIVATION_NONE);
}

/* NaN fails both comparisons, so it comes through. */
static inline double opc_clamp_real(double x, opc_real_range ends) {
    return x < ends.min ? ends.min : x > ends.max ? ends.max : x;
}

#endif
