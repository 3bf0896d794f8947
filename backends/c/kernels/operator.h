/* What an operator is. The kernels read no precomputed field, so that they check the harness and do not echo it. */
#ifndef OPC_OPERATOR_H
#define OPC_OPERATOR_H

#include <stdbool.h>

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

#define OPC_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define OPC_DTYPE(dtype) (UINT32_C(1) << (dtype))
#define OPC_DTYPES_OF_VERSION_1 (OPC_DTYPE(OPC_BOOL) - OPC_DTYPE(OPC_FLOAT32)) /* float32, and int8 to int64 */
#define OPC_EVERY_DTYPE (~OPC_DTYPE(OPC_ABSENT))

typedef struct {
    const char *const *names; /* OPC_NAMES of the operators that it computes */
    int32_t min_inputs, max_inputs;
    bool several_outputs;
    /* A case that comes as OPC_OP_BY_NAME is unsupported unless the OPC_DTYPE of each of its tensors is among these.
     * So it takes OPC_DTYPE(OPC_ABSENT) to get absent inputs. */
    uint32_t dtypes_by_name;
    bool any_quantization; /* in such a case, along an axis or in blocks too */
    opc_fault (*check)(const opc_params *p);
    opc_fault (*check_values)(const opc_params *p, const opc_buffers *b); /* where some are invalid, as indices are */
    void (*run)(const opc_params *p, const opc_buffers *b);               /* cannot fail once the checks have passed */
    size_t scratch_bytes;
} opc_operator;

#endif
