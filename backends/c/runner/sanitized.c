/* Rooms of the exact size from the heap, so that AddressSanitizer meets an overrun first and names its line. */
#define _DEFAULT_SOURCE
#include <stdlib.h>

#include "runner.h"

const size_t opc_platform_margin = 0;

bool opc_platform_rooms(const size_t *bytes, opc_room *rooms, int count) {
    static void *blocks[OPC_MAX_ROOMS];
    for (int i = 0; i < count; i++) {
        free(blocks[i]);
        blocks[i] = NULL;
        if (posix_memalign(&blocks[i], OPC_ROOM_ALIGNMENT, bytes[i])) return false;
        rooms[i] = (opc_room){blocks[i], (unsigned char *)blocks[i] + bytes[i], 0};
    }
    return true;
}

opc_ending opc_platform_call(const opc_kernels *kernels, const opc_params *params, const opc_buffers *buffers) {
    return (opc_ending){OPC_RETURNED, kernels->run(params, buffers), 0};
}

void opc_platform_crash(void) {} /* never reached: the sanitizers end the program themselves */

/* The sanitizers print a backtrace of their own. */
opc_backtrace opc_platform_backtrace(void) { return (opc_backtrace){0, {0}}; }
void opc_platform_print(const opc_backtrace *backtrace) { (void)backtrace; }
size_t opc_platform_watch_bytes(void) { return 0; }
void opc_platform_watch(void *start) { (void)start; }
