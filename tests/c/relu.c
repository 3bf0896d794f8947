/* A float relu with the faults that the macros choose. */
#include <stdlib.h>

#include "opconform.h"

#ifdef CALLS
float CALLS(float x);
#endif

opc_result opc_plan(const opc_params *p) { return p->op == OPC_OP_RELU ? opc_ok(4) : opc_unsupported("only relu"); }

#ifdef UNWATCHED
__attribute__((no_sanitize("address")))
#endif
int opc_run(const opc_params *p, const opc_buffers *b) {
    const volatile float *x = b->inputs[0];
    volatile float *y = b->output;
    const int n = p->output.size;
    for (int i = 0; i < n; i++) y[i] = x[i] > 0 ? x[i] : 0;
#ifdef FAST_PATH /* the fault lies only on the path for aligned inputs */
    if ((uintptr_t)x % FAST_PATH) return 0;
#endif
#ifdef INSISTS
    if ((uintptr_t)x % OPC_ALIGNMENT) exit(1);
#endif
#ifdef CALLS
    for (int i = 0; i < n; i++) y[i] = CALLS(x[i]);
#endif
#ifdef SHIFTS
    volatile int negative = -n;
    negative <<= 1;
#endif
#ifdef OVERRUNS
    static volatile float row[2];
    volatile float *volatile end = row + 2;
    *end = 1;
#endif
#ifdef WRITES_CONSTANT
    static const float table[2] = {1, 2};
    volatile float *volatile entry = (float *)table;
    *entry = 3;
#endif
#ifdef READS_PAST
    (void)x[n - 1 + READS_PAST];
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
