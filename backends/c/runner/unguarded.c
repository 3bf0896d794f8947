/* A board whose MPU and fault handlers are its owner's business. */
#include "runner.h"

const size_t opc_guard_bytes = 0;

void opc_move_guard(int index, const void *start) {
    (void)index;
    (void)start;
}

opc_ending opc_platform_call(const opc_kernels *kernels, const opc_params *params, const opc_buffers *buffers) {
    const opc_ending ending = {OPC_RETURNED, kernels->run(params, buffers), 0};
    return ending;
}

void opc_platform_crash(void) {} /* never reached: every call that comes back has returned */

/* No fault is caught, so there is nothing to trace. */
opc_backtrace opc_platform_backtrace(void) { return (opc_backtrace){0, {0}}; }
void opc_platform_print(const opc_backtrace *backtrace) { (void)backtrace; }
size_t opc_platform_watch_bytes(void) { return 0; }
void opc_platform_watch(void *start) { (void)start; }
