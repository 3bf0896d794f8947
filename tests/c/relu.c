/* A float relu with the faults that the macros choose. */
#include "opconform.h"

opc_result opc_plan(const opc_params *p) { return p->op == OPC_OP_RELU ? opc_ok(4) : opc_unsupported("only relu"); }

int opc_run(const opc_params *p, const opc_buffers *b) {
    const volatile float *x = b->inputs[0];
    volatile float *y = b->output;
    const int n = p->output.size;
    for (int i = 0; i < n; i++) y[i] = x[i] > 0 ? x[i] : 0;
#ifdef READS_PAST
    (void)x[n];
#endif
#ifdef READS_BEFORE
    (void)x[-1];
#endif
#ifdef WRITES_PAST
    for (int i = 0; i < WRITES_PAST; i++) y[n + i] = 42;
#endif
#ifdef TRUSTS_SCRATCH
    y[0] += *(float *)b->scratch;
#endif
#ifdef GIVES
    for (int i = 0; i < n; i++) y[i] = GIVES;
#endif
    return 0;
}
