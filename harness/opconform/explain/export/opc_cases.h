/* Cases that opconform exported, and the functions that check kernels against them. */
#ifndef OPC_CASES_H
#define OPC_CASES_H

#include "opconform.h"

#ifdef __cplusplus
extern "C" {
#endif

#define OPC_CASES_FORMAT 2
#define OPC_CASE_BYTES @CASE_BYTES@ /* the inputs and the outputs of the largest case */

/* What one output should hold, and the least and the greatest value that passes, for each element. */
typedef struct opc_wanted {
    const void *expected, *low, *high;
} opc_wanted;

typedef struct opc_case {
    const char *name;
    opc_params params;
    opc_buffers data;               /* the inputs and the tables; no output and no scratch memory */
    const void *expected;           /* of the first output; NULL if the case is invalid, and must be rejected */
    const void *low, *high;         /* as in opc_wanted */
    const opc_wanted *more_outputs; /* from the second on */
} opc_case;

extern const opc_case *const opc_cases[];
extern const size_t opc_case_count;

typedef enum opc_verdict { OPC_CASE_PASS, OPC_CASE_FAIL, OPC_CASE_UNSUPPORTED } opc_verdict;

/* Run one case, and print why if it does not pass. */
opc_verdict opc_check(const opc_case *c);

/* Run all cases, and print a summary. Returns 0 if at least one passes and none fails, else 1. */
int opc_check_all(void);

#ifdef __cplusplus
}
#endif

#endif /* OPC_CASES_H */
