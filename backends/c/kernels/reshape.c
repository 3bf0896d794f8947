/* reshape. */
#include <string.h>

#include "view.h"

static opc_fault check(const opc_params *p) {
    OPC_REQUIRE(p->output.size == p->inputs[0].size, "the output must have as many elements as the input");
    return opc_check_stored_alike(&p->inputs[0], &p->output);
}

static void run(const opc_params *p, const opc_buffers *b) { memcpy(b->output, b->inputs[0], opc_bytes(&p->output)); }

const opc_operator opc_reshape = {
    .names = OPC_NAMES("reshape"),
    .min_inputs = 1,
    .max_inputs = 1,
    .dtypes_by_name = OPC_COPIED_DTYPES,
    .check = check,
    .run = run,
};
