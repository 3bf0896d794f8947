/* The scale and the zero point of one element, of an input that has several along an axis or in blocks. */
#ifndef OPC_ENCODING_H
#define OPC_ENCODING_H

#include "tensor.h"

typedef struct {
    float scale;
    int32_t zero_point;
} opc_encoding;

static inline int32_t opc_block_count(int32_t length, int32_t block_size) { return (length - 1) / block_size + 1; }

static inline opc_fault opc_check_entries(const opc_tensor *t, const opc_quantization *q) {
    if (!q->count) return NULL;
    OPC_REQUIRE(q->axis >= 0 && q->axis < t->rank, "several scales need an axis to lie along");
    const int32_t length = t->shape[q->axis];
    const int32_t wanted = q->block_size ? t->size / length * opc_block_count(length, q->block_size) : length;
    return q->count == wanted ? NULL : "there are too many scales or too few";
}

static inline opc_encoding opc_encoding_at(const opc_params *p, const opc_buffers *b, int32_t input, int32_t i) {
    const opc_tensor *t = &p->inputs[input];
    const opc_quantization *q = &p->input_quantizations[input];
    if (!q->count) return (opc_encoding){t->scale, t->zero_point};
    int32_t inner = 1;
    for (int32_t axis = q->axis + 1; axis < t->rank; axis++) inner *= t->shape[axis];
    const int32_t length = t->shape[q->axis];
    int32_t entry = i / inner % length;
    if (q->block_size) {
        const int32_t block = i / inner / length * opc_block_count(length, q->block_size) + entry / q->block_size;
        entry = block * inner + i % inner;
    }
    return (opc_encoding){b->scales[q->start + entry], b->zero_points[q->start + entry]};
}

#endif
