/* An instrument measures kernels in a program of its own, so that verdicts stay those of the user's own build.
 * once.c takes the place of runner.c there, and each instrument defines these. */
#ifndef OPC_INSTRUMENT_H
#define OPC_INSTRUMENT_H

#include "runner.h"

/* Whether a first call should get the kernels' lazy set-up out of the way. */
extern const bool opc_warms_up;

void opc_begin_case(void);
void opc_measure_run(const opc_params *params, const opc_buffers *buffers);

/* What was measured. A record with no buffers, which calls no kernel, ends a batch. */
opc_report opc_end_case(const opc_record *record, uint32_t scratch_bytes);

static inline opc_report opc_measured(const void *payload, size_t bytes) {
    return (opc_report){OPC_ANSWERED, 0, 0, 0, (uint32_t)bytes, payload};
}

#endif
