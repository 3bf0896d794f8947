#include "padding.h"

#include <float.h>

#include "fixed_point.h"

opc_fault opc_check_padding(int32_t mode, int32_t length, int64_t before, int64_t after) {
    const int64_t wider = before > after ? before : after;
    OPC_REQUIRE(before >= 0 && after >= 0, "padding cannot be negative");
    OPC_REQUIRE(mode != OPC_PAD_REFLECT || wider < length, "reflect pads less than the axis's length");
    OPC_REQUIRE(mode != OPC_PAD_SYMMETRIC || wider <= length, "symmetric pads at most the axis's length");
    return NULL;
}

int32_t opc_outside_index(int32_t mode, int32_t length, int64_t position) {
    const int64_t last = length - 1;
    switch (mode) {
        case OPC_PAD_CLIPPED: return OPC_ABSENT;
        case OPC_PAD_EDGE: return (int32_t)(position < 0 ? 0 : last);
        case OPC_PAD_REFLECT: return (int32_t)(position < 0 ? -position : 2 * last - position);
        case OPC_PAD_SYMMETRIC: return (int32_t)(position < 0 ? -position - 1 : 2 * last - position + 1);
        case OPC_PAD_WRAP: return (int32_t)((position % length + length) % length);
        default: return OPC_FILLED;
    }
}

float opc_float_fill(const opc_params *p) {
    switch (p->pad_mode) {
        case OPC_PAD_CONSTANT: return p->pad_value;
        case OPC_PAD_MAX_NEGATIVE: return -FLT_MAX;
        case OPC_PAD_MAX_POSITIVE: return FLT_MAX;
        default: return 0;
    }
}

int32_t opc_integer_fill(const opc_params *p) {
    const opc_tensor *x = &p->inputs[0];
    switch (p->pad_mode) {
        case OPC_PAD_CONSTANT: return opc_quantize_value(x, p->pad_value);
        case OPC_PAD_MAX_NEGATIVE: return opc_range_of(x->dtype).min;
        case OPC_PAD_MAX_POSITIVE: return opc_range_of(x->dtype).max;
        default: return x->zero_point;
    }
}
