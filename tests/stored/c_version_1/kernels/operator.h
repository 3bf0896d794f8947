/* What an operator is. The kernels read no ready-made field, so that they check the harness and do not echo it. */
#ifndef OPC_OPERATOR_H
#define OPC_OPERATOR_H

#include "opconform.h"

/* The rule that a case breaks, or NULL. */
typedef const char *opc_fault;

#define OPC_REQUIRE(condition, rule)     \
    do {                                 \
        if (!(condition)) return (rule); \
    } while (0)

#define OPC_CHECK(call)                  \
    do {                                 \
        const opc_fault fault_ = (call); \
        if (fault_) return fault_;       \
    } while (0)

typedef struct {
    int32_t min_inputs, max_inputs;
    opc_fault (*check)(const opc_params *p);
    void (*run)(const opc_params *p, const opc_buffers *b); /* cannot fail once `check` has passed */
    size_t scratch_bytes;
} opc_operator;

#endif
