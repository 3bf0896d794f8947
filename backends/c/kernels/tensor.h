/* Tensors: their types, axes and elements. */
#ifndef OPC_TENSOR_H
#define OPC_TENSOR_H

#include <stdbool.h>
#include <string.h>

#include "operator.h"

#define OPC_ONLY_WEIGHTS_PER_CHANNEL "only weights may be quantized per channel"
#define OPC_ONLY_SIGNED_TYPES "the operator takes float32, int8 or int16"
#define OPC_WRONG_OUTPUT_SHAPE "the declared output shape is not the operator's"

typedef struct {
    int32_t min, max;
} opc_range;

typedef struct {
    int32_t length;
    int32_t step; /* in elements */
} opc_axis;

opc_fault opc_check_tensor(const opc_tensor *t);
bool opc_same_shape(const opc_tensor *a, const opc_tensor *b);

/* For operators whose output holds values of their input: the two must store them alike. */
opc_fault opc_check_stored_alike(const opc_tensor *x, const opc_tensor *y);

/* The same, for those that do not take int64. */
opc_fault opc_check_same_encoding(const opc_tensor *x, const opc_tensor *y);

/* For operators that do fixed-point arithmetic on a tensor. */
opc_fault opc_check_quantized(const opc_tensor *t);

/* For operators from float32, int8 or int16 to the same dtype, where integers are quantized. */
opc_fault opc_check_signed_arithmetic(const opc_tensor *x, const opc_tensor *y);

/* The range of an integer dtype, up to int32. */
opc_range opc_range_of(int32_t dtype);

/* The axis that the tensor's layout calls by this letter; of length 1 if it has none. */
opc_axis opc_axis_of(const opc_tensor *t, char letter);

static inline bool opc_is_float(const opc_tensor *t) { return t->dtype == OPC_FLOAT32; }
static inline bool opc_is_quantized(const opc_tensor *t) { return t->scale_count > 0; }
static inline bool opc_is_per_tensor(const opc_tensor *t) { return t->scale_count <= 1 && t->zero_point_count <= 1; }

static inline bool opc_is_narrow(const opc_tensor *t) {
    return t->dtype == OPC_INT8 || t->dtype == OPC_UINT8 || t->dtype == OPC_INT16;
}

static inline int64_t opc_clamp(int64_t x, int64_t min, int64_t max) { return x < min ? min : x > max ? max : x; }

static inline int64_t opc_load(const opc_tensor *t, const void *data, int32_t i) {
    switch (t->dtype) {
        case OPC_INT4:
        case OPC_INT8: return ((const int8_t *)data)[i];
        case OPC_UINT8: return ((const uint8_t *)data)[i];
        case OPC_INT16: return ((const int16_t *)data)[i];
        case OPC_INT32: return ((const int32_t *)data)[i];
        default: return ((const int64_t *)data)[i];
    }
}

/* Store an integer, clamped to a range within its dtype's. */
static inline void opc_store(const opc_tensor *t, void *data, int32_t i, int64_t value, opc_range range) {
    value = opc_clamp(value, range.min, range.max);
    switch (t->dtype) {
        case OPC_INT8: ((int8_t *)data)[i] = (int8_t)value; break;
        case OPC_UINT8: ((uint8_t *)data)[i] = (uint8_t)value; break;
        case OPC_INT16: ((int16_t *)data)[i] = (int16_t)value; break;
        default: ((int32_t *)data)[i] = (int32_t)value; break;
    }
}

/* Copy elements of a tensor's dtype, bit for bit. */
static inline void opc_copy(const opc_tensor *t, void *to, int32_t i, const void *from, int32_t source, int32_t count) {
    const size_t bytes = opc_element_bytes(t->dtype);
    memcpy((char *)to + (size_t)i * bytes, (const char *)from + (size_t)source * bytes, (size_t)count * bytes);
}

#endif
