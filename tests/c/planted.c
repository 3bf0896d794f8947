/* An int8 reshape that misbehaves as its input's first value says, and a fully_connected that misuses a table. */
#include <assert.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "opconform.h"

#define SCRATCH_BYTES 20

enum {
    CORRECT, ACCUMULATES, NEEDS_ALIGNMENT, PRINTS,
    WRITES_PAST, WRITES_BEFORE, WRITES_FAR_PAST, WRITES_FAR_BEFORE, WRITES_PAST_SCRATCH, WRITES_BEFORE_SCRATCH,
    SKIPS_LAST, ADDS_TO_OUTPUT, TRUSTS_SCRATCH, COUNTS_CALLS,
    CHANGES_INPUT, WRITES_PAST_INPUT, CHANGES_PARAMS,
    READS_PAST, READS_16_PAST, READS_17_PAST, READS_BEFORE, USES_SLACK,
    OVERFLOWS, OVERRUNS_STACK, READS_NULL, TRAPS, HANGS
};

static volatile int sink, one = 1;
static const int8_t *volatile nowhere;

opc_result opc_plan(const opc_params *p) {
    return opc_ok(p->inputs[0].rank == 5 ? (size_t)-1 : SCRATCH_BYTES);
}

int opc_run(const opc_params *p, const opc_buffers *b) {
    static int8_t calls;
    const volatile int8_t *x = b->inputs[0];
    volatile int8_t *y = b->output, *scratch = b->scratch;
    const int n = p->output.size, fault = x[0];
    if (p->op == OPC_OP_FULLY_CONNECTED) {
        if (b->inputs[2]) sink = b->weight_zero_points[p->table_length];
        else ((int32_t *)b->shifts)[0]++;
        return 0;
    }
    if (fault == ACCUMULATES) memset(b->output, 0, n), memset(b->scratch, 0, SCRATCH_BYTES);
    const int adds = fault == ACCUMULATES || fault == ADDS_TO_OUTPUT;
    for (int i = 0; i < n - (fault == SKIPS_LAST); i++) y[i] = x[i] + (adds ? y[i] : 0);
    switch (fault) {
        case ACCUMULATES: y[0] += scratch[SCRATCH_BYTES - 1]; break;
        case NEEDS_ALIGNMENT: assert(((uintptr_t)x | (uintptr_t)y | (uintptr_t)scratch) % OPC_ALIGNMENT == 0); break;
        case PRINTS: printf("@opconform:00 %d values%c\nno end of line", n, 0); break;
        case WRITES_PAST: y[n] = (int8_t)0xC3; break; /* one of the guard's own fills */
        case WRITES_BEFORE: y[-1] = 0; break;
        case WRITES_FAR_PAST: y[n + 1000] = 0; break;
        case WRITES_FAR_BEFORE: y[-1000] = 0; break;
        case WRITES_PAST_SCRATCH: scratch[SCRATCH_BYTES] = 0; break;
        case WRITES_BEFORE_SCRATCH: scratch[-1] = 0; break;
        case TRUSTS_SCRATCH: y[1] += scratch[0]; break;
        case COUNTS_CALLS: y[1] = calls++; break;
        case CHANGES_INPUT: ((int8_t *)x)[2]++; break;
        case WRITES_PAST_INPUT: ((int8_t *)x)[n] = 0; break;
        case CHANGES_PARAMS: ((opc_params *)p)->op = 0; break;
        case READS_PAST: (void)x[n]; break;
        case READS_16_PAST: (void)x[n + 15]; break;
        case READS_17_PAST: (void)x[n + 16]; break;
        case READS_BEFORE: (void)x[-1]; break;
        case USES_SLACK: y[2] = x[n]; break;
        case OVERFLOWS: sink = INT_MAX + one; break;
        case OVERRUNS_STACK: {
            int8_t row[4];
            memcpy(row, b->inputs[0], n * one);
            sink = row[one];
            break;
        }
        case READS_NULL: printf("about to read\n"), fflush(stdout), sink = *nowhere; break;
        case TRAPS: __builtin_trap();
        case HANGS: while (one) {}
    }
    return 0;
}
