/* Shared by the files that run the runner on QEMU's Cortex-M machines. */
#ifndef OPC_CORTEX_M_H
#define OPC_CORTEX_M_H

#include <stdint.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))

static inline void opc_synchronize(void) { __asm__ volatile("dsb\n isb" ::: "memory"); }

void opc_open_console(void);
void opc_stop_emulator(void) __attribute__((noreturn));
void opc_enable_mpu(const void *arena, const void *arena_end);
void opc_fault_entry(void);

#endif
