/* What lies beyond the ends of an axis, for pad and for the operators with windows. */
#ifndef OPC_PADDING_H
#define OPC_PADDING_H

#include "tensor.h"

/* In place of an index: */
#define OPC_FILLED (-1) /* the position holds the fill value */
#define OPC_ABSENT (-2) /* the position takes no part */

opc_fault opc_check_padding(int32_t mode, int32_t length, int64_t before, int64_t after);

/* The index whose value stands at a position before 0 or from `length` on. */
int32_t opc_outside_index(int32_t mode, int32_t length, int64_t position);

/* The same for any position. */
static inline int32_t opc_padded_index(int32_t mode, int32_t length, int64_t position) {
    return position >= 0 && position < length ? (int32_t)position : opc_outside_index(mode, length, position);
}

/* The fill value, for a float input and for an integer one. */
float opc_float_fill(const opc_params *p);
int32_t opc_integer_fill(const opc_params *p);

/* Move an offset by `index` steps along an axis. Absent on any axis is absent; else filled on any axis is filled. */
static inline int32_t opc_advance(int32_t offset, int32_t index, int32_t step) {
    if (offset == OPC_ABSENT || index == OPC_ABSENT) return OPC_ABSENT;
    return offset == OPC_FILLED || index == OPC_FILLED ? OPC_FILLED : offset + index * step;
}

#endif
