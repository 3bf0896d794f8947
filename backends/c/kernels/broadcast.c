#include "broadcast.h"

static int32_t length_from_end(const opc_tensor *t, int32_t back) {
    return back < t->rank ? t->shape[t->rank - 1 - back] : 1;
}

opc_fault opc_check_broadcast(const opc_tensor *a, const opc_tensor *b, const opc_tensor *y) {
    const int32_t rank = a->rank > b->rank ? a->rank : b->rank;
    bool output_fits = y->rank == rank;
    for (int32_t back = 0; back < rank; back++) {
        const int32_t m = length_from_end(a, back), n = length_from_end(b, back);
        OPC_REQUIRE(m == n || m == 1 || n == 1, "the shapes do not broadcast");
        output_fits = output_fits && length_from_end(y, back) == (m == 1 ? n : m);
    }
    return output_fits ? NULL : OPC_WRONG_OUTPUT_SHAPE;
}

int32_t opc_broadcast_source(const opc_tensor *x, const opc_tensor *y, int32_t i) {
    if (x->size == y->size) return i;
    int32_t source = 0, step = 1;
    for (int32_t back = 0; back < x->rank; back++) {
        const int32_t length = length_from_end(y, back);
        if (length_from_end(x, back) > 1) {
            source += i % length * step;
            step *= length;
        }
        i /= length;
    }
    return source;
}

opc_fault opc_check_alike_broadcast(const opc_params *p, bool quantized) {
    const opc_tensor *const tensors[] = {&p->inputs[0], &p->inputs[1], &p->output};
    for (int i = 0; i < 3; i++) {
        OPC_REQUIRE(tensors[i]->dtype == p->output.dtype, "the operands and the output must have one dtype");
        if (quantized) OPC_CHECK(opc_check_quantized(tensors[i]));
        else OPC_REQUIRE(!opc_is_quantized(tensors[i]), "this dtype has no scale here");
    }
    return opc_check_broadcast(tensors[0], tensors[1], tensors[2]);
}
