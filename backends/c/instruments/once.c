/* Calls the kernels for an instrument. The case has had its verdict, so nothing is checked. */
#include "buffers.h"
#include "instrument.h"

#define SPARE_BYTES 1024 /* so that a kernel that strays a little is still measured */

static const opc_setting SETTING = {false, OPC_NO_BUFFER, OPC_ROOM_ALIGNMENT, 0xA5, 0x00, 0xC3};

/* Return the bytes of scratch memory. */
static uint32_t call(const opc_kernels *kernels, const opc_record *record, bool is_measured) {
    static opc_params params;
    static opc_memory memory;
    opc_unpack_params(record, &params);
    const opc_result plan = kernels->plan(&params);
    if (plan.status != OPC_OK) return 0;
    if (opc_reserve(&memory, record, plan.scratch_bytes, SPARE_BYTES, 0) ||
        opc_reserve(&memory, record, plan.scratch_bytes, 0, 0)) {
        const opc_buffers buffers = opc_lay_out(&memory, &SETTING);
        if (is_measured) opc_measure_run(&params, &buffers);
        else kernels->run(&params, &buffers);
    }
    return plan.scratch_bytes;
}

opc_report opc_run_record(const opc_kernels *kernels, const opc_record *record) {
    opc_begin_case();
    if (!record->entry_count) return opc_end_case(record, 0);
    if (opc_warms_up) call(kernels, record, false);
    return opc_end_case(record, call(kernels, record, true));
}
