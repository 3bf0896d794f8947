/* Shared by the files that run the runner on QEMU's Cortex-M machines. */
#ifndef OPC_CORTEX_M_H
#define OPC_CORTEX_M_H

#include <stddef.h>
#include <stdint.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))

static inline void opc_synchronize(void) { __asm__ volatile("dsb\n isb" ::: "memory"); }

/* From sections.ld. */
extern uint32_t opc_stack_bottom[], opc_stack_top[];
extern char opc_arena[], opc_arena_end[];

static inline __attribute__((always_inline)) uint32_t *opc_stack_pointer(void) {
    uint32_t *pointer;
    __asm__ volatile("mov %0, sp" : "=r"(pointer));
    return pointer;
}

/* Files in the emulator's working folder. */
uintptr_t opc_create_file(const char *name);
void opc_write_file(uintptr_t file, const void *bytes, size_t count);
void opc_close_file(uintptr_t file);

void opc_open_console(void);
void opc_stop_emulator(void) __attribute__((noreturn));
void opc_enable_mpu(void);
void opc_fault_entry(void);

#endif
