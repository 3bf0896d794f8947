/* From reset to the runner. QEMU loads every section where it runs, so there is nothing to copy. */
#include <stdio.h>
#include <string.h>

#include "cortex_m.h"
#include "opconform_board.h"

#define CPACR REGISTER(0xE000ED88)
#define CPACR_FPU_AND_HELIUM (0xFu << 20)

extern char opc_bss[], opc_bss_end[];
extern void (*const opc_constructors[])(void), (*const opc_constructors_end[])(void);

void *__dso_handle; /* C++ destructors register under it */

/* Apart from opc_reset, so that no vector instruction can come before the unit is on. */
__attribute__((noinline)) static void start(void) {
    memset(opc_bss, 0, (size_t)(opc_bss_end - opc_bss));
    opc_open_console();
    setvbuf(stdout, NULL, _IONBF, 0);
    opc_enable_mpu();
    for (int i = 0; opc_constructors + i < opc_constructors_end; i++) opc_constructors[i]();
    opc_serve(opc_arena, (size_t)(opc_arena_end - opc_arena));
}

void opc_reset(void) {
    CPACR |= CPACR_FPU_AND_HELIUM;
    opc_synchronize();
    start();
    opc_stop_emulator();
}

/* The other faults are left disabled, so they all arrive as a HardFault. */
__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*reset)(void), (*nmi)(void), (*hard_fault)(void);
} VECTORS = {opc_stack_top, opc_reset, opc_fault_entry, opc_fault_entry};
