/* For functions of a real number: the types that they take, and elements of the three float types as doubles. */
#ifndef OPC_REALS_H
#define OPC_REALS_H

#include "float16.h"
#include "tensor.h"

static inline bool opc_holds_reals(const opc_tensor *t) {
    return t->dtype == OPC_FLOAT32 || t->dtype == OPC_FLOAT16 || t->dtype == OPC_BFLOAT16;
}

/* For operators from float32 or quantized int8, uint8 or int16 to the same dtype. */
static inline opc_fault opc_check_curve_types(const opc_tensor *x, const opc_tensor *y) {
    if (x->dtype != OPC_UINT8 || y->dtype != OPC_UINT8) return opc_check_signed_arithmetic(x, y);
    OPC_CHECK(opc_check_quantized(x));
    return opc_check_quantized(y);
}

/* A bfloat16 is the upper half of a float32. */
static inline double opc_bfloat16_value(uint16_t upper) {
    const uint32_t bits = (uint32_t)upper << 16;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Round to the nearest bfloat16, ties to even. */
static inline uint16_t opc_bfloat16_bits(float x) {
    uint32_t bits;
    if (isnan(x)) return 0x7FC0;
    memcpy(&bits, &x, sizeof bits);
    return (uint16_t)((bits + 0x7FFF + (bits >> 16 & 1)) >> 16);
}

static inline double opc_real_element(const opc_tensor *t, const void *data, int32_t i) {
    if (t->dtype == OPC_FLOAT32) return ((const float *)data)[i];
    const uint16_t bits = ((const uint16_t *)data)[i];
    return t->dtype == OPC_FLOAT16 ? opc_from_float16(bits) : opc_bfloat16_value(bits);
}

static inline void opc_set_real_element(const opc_tensor *t, void *data, int32_t i, double value) {
    if (t->dtype == OPC_FLOAT32) ((float *)data)[i] = (float)value;
    else ((uint16_t *)data)[i] = t->dtype == OPC_FLOAT16 ? opc_to_float16(value) : opc_bfloat16_bits((float)value);
}

#endif
