#include "tensor.h"

#include <math.h>
#include <string.h>

#define MAX_RANK 6

static const char *const LETTERS[] = {
    [OPC_LAYOUT_NONE] = "",     [OPC_LAYOUT_NWC] = "NWC",   [OPC_LAYOUT_NHWC] = "NHWC",   [OPC_LAYOUT_NDHWC] = "NDHWC",
    [OPC_LAYOUT_NCW] = "NCW",   [OPC_LAYOUT_NCHW] = "NCHW", [OPC_LAYOUT_NCDHW] = "NCDHW", [OPC_LAYOUT_1HWO] = "1HWO",
    [OPC_LAYOUT_HWCM] = "HWCM", [OPC_LAYOUT_CMHW] = "CMHW", [OPC_LAYOUT_OHWI] = "OHWI",   [OPC_LAYOUT_OIHW] = "OIHW",
    [OPC_LAYOUT_HWIO] = "HWIO",
    [OPC_LAYOUT_1WO] = "1WO", [OPC_LAYOUT_WCM] = "WCM", [OPC_LAYOUT_CMW] = "CMW",
    [OPC_LAYOUT_OWI] = "OWI", [OPC_LAYOUT_OIW] = "OIW", [OPC_LAYOUT_WIO] = "WIO",
    [OPC_LAYOUT_ODHWI] = "ODHWI", [OPC_LAYOUT_OIDHW] = "OIDHW", [OPC_LAYOUT_DHWIO] = "DHWIO",
    [OPC_LAYOUT_WOI] = "WOI", [OPC_LAYOUT_HWOI] = "HWOI", [OPC_LAYOUT_DHWOI] = "DHWOI",
    [OPC_LAYOUT_IOW] = "IOW", [OPC_LAYOUT_IOHW] = "IOHW", [OPC_LAYOUT_IODHW] = "IODHW",
};

static opc_fault check_axes(const opc_tensor *t) {
    OPC_REQUIRE(t->rank >= 0 && t->rank <= MAX_RANK, "a tensor has more than 6 axes");
    for (int32_t axis = 0; axis < t->rank; axis++) OPC_REQUIRE(t->shape[axis] >= 1, "an axis is empty");
    OPC_REQUIRE(t->layout >= OPC_LAYOUT_NONE && t->layout <= OPC_LAYOUT_IODHW, "a layout is unknown");
    OPC_REQUIRE(t->layout == OPC_LAYOUT_NONE || strlen(LETTERS[t->layout]) == (size_t)t->rank,
                "a layout does not fit its tensor's rank");
    return NULL;
}

opc_fault opc_check_tensor(const opc_tensor *t) {
    OPC_CHECK(check_axes(t));
    OPC_REQUIRE(t->dtype >= OPC_FLOAT32 && t->dtype <= OPC_INT4, "a dtype is unknown");
    if (!opc_is_quantized(t)) return t->symmetric ? NULL : "a zero point needs a scale";
    OPC_REQUIRE(!opc_is_float(t), "a float tensor has no scale");
    OPC_REQUIRE(isfinite(t->scale) && t->scale > 0, "a scale must be positive and finite");
    const opc_range range = opc_range_of(t->dtype);
    OPC_REQUIRE(t->zero_point >= range.min && t->zero_point <= range.max, "a zero point is outside its dtype");
    return NULL;
}

bool opc_same_shape(const opc_tensor *a, const opc_tensor *b) {
    return a->rank == b->rank && memcmp(a->shape, b->shape, (size_t)a->rank * sizeof a->shape[0]) == 0;
}

opc_fault opc_check_same_encoding(const opc_tensor *x, const opc_tensor *y) {
    OPC_REQUIRE(x->dtype != OPC_INT64, "the operator does not take int64");
    return opc_check_stored_alike(x, y);
}

opc_fault opc_check_stored_alike(const opc_tensor *x, const opc_tensor *y) {
    OPC_REQUIRE(y->dtype == x->dtype, "the output must have the input's dtype");
    OPC_REQUIRE(y->scale_count == x->scale_count && y->scale == x->scale && y->zero_point == x->zero_point,
                "the output must have the input's scale and zero point");
    return NULL;
}

opc_fault opc_check_quantized(const opc_tensor *t) {
    OPC_REQUIRE(opc_is_quantized(t), "an integer tensor needs a scale here");
    OPC_REQUIRE(t->dtype != OPC_INT16 || t->symmetric, "an int16 zero point must be 0");
    return NULL;
}

opc_fault opc_check_signed_arithmetic(const opc_tensor *x, const opc_tensor *y) {
    OPC_REQUIRE(y->dtype == x->dtype, "the output must have the input's dtype");
    if (opc_is_float(x)) return NULL;
    OPC_REQUIRE(x->dtype == OPC_INT8 || x->dtype == OPC_INT16, OPC_ONLY_SIGNED_TYPES);
    OPC_CHECK(opc_check_quantized(x));
    return opc_check_quantized(y);
}

opc_range opc_range_of(int32_t dtype) {
    switch (dtype) {
        case OPC_INT8: return (opc_range){INT8_MIN, INT8_MAX};
        case OPC_UINT8: return (opc_range){0, UINT8_MAX};
        case OPC_INT16: return (opc_range){INT16_MIN, INT16_MAX};
        default: return (opc_range){INT32_MIN, INT32_MAX};
    }
}

opc_axis opc_axis_of(const opc_tensor *t, char letter) {
    const char *letters = LETTERS[t->layout];
    int32_t step = 1;
    for (size_t axis = strlen(letters); axis-- > 0;) {
        if (letters[axis] == letter) return (opc_axis){t->shape[axis], step};
        step *= t->shape[axis];
    }
    return (opc_axis){1, 0};
}
