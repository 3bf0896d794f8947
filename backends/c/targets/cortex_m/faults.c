/* A fault within opc_run goes back to the runner. Any other is reported, and ends the emulator. */
#include <stdio.h>

#include "cortex_m.h"
#include "opconform_board.h"
#include "runner.h"

#define CFSR REGISTER(0xE000ED28)
#define MMFAR REGISTER(0xE000ED34)
#define BFAR REGISTER(0xE000ED38)

enum { MMFAR_VALID = 1 << 7, BFAR_VALID = 1 << 15 };
enum { FRAME_PC = 6, FRAME_XPSR = 7, XPSR_THUMB = 1 << 24, XPSR_PADDED = 1 << 9, CONTROL_FPCA = 4 };

static const struct {
    uint32_t bits; /* of CFSR */
    const char *name;
} FAULTS[] = {
    {1u << 24, "UsageFault (unaligned access)"},
    {1u << 16, "UsageFault (undefined instruction)"},
    {0xFFFF0000, "UsageFault"},
    {0x0000FF00, "BusFault (no memory at the address)"},
    {0x000000FF, "MemManage fault (forbidden address)"},
    {0, "HardFault"},
};

static void *way_back[5]; /* for the built-in setjmp: newlib's does not keep the floating-point registers */
static volatile bool calling;
static volatile struct {
    bool exited; /* or else it faulted */
    uint32_t status, address, pc;
} last;

static bool has_address(void) { return !last.exited && last.status & (MMFAR_VALID | BFAR_VALID); }

void opc_platform_crash(void) {
    char text[120];
    size_t i = 0;
    while (FAULTS[i].bits && !(last.status & FAULTS[i].bits)) i++;
    const unsigned long pc = last.pc, address = last.address;
    if (last.exited) snprintf(text, sizeof text, "the kernels called abort or exit");
    else if (has_address()) snprintf(text, sizeof text, "%s: address 0x%08lx, pc 0x%08lx", FAULTS[i].name, address, pc);
    else snprintf(text, sizeof text, "%s: pc 0x%08lx", FAULTS[i].name, pc);
    opc_report_crash(text);
    opc_stop_emulator();
}

__attribute__((noinline, noreturn)) static void leave_kernel(void) {
    /* Drop the floating-point context, and with it the predication of a Helium loop that was cut short. */
    uint32_t control;
    __asm__ volatile("mrs %0, control" : "=r"(control));
    __asm__ volatile("msr control, %0\n isb" : : "r"(control & ~(uint32_t)CONTROL_FPCA) : "memory");
    if (!calling) opc_platform_crash();
    __builtin_longjmp(way_back, 1);
}

__attribute__((used)) void opc_on_fault(uint32_t *frame) {
    last.exited = false;
    last.status = CFSR;
    last.address = last.status & MMFAR_VALID ? MMFAR : BFAR;
    last.pc = frame[FRAME_PC];
    CFSR = last.status; /* which clears it */
    frame[FRAME_PC] = (uintptr_t)leave_kernel & ~1u;
    frame[FRAME_XPSR] = XPSR_THUMB | (frame[FRAME_XPSR] & XPSR_PADDED);
}

__attribute__((naked)) void opc_fault_entry(void) { __asm__("mov r0, sp\n b opc_on_fault"); }

void _exit(int status) {
    (void)status;
    last.exited = true;
    leave_kernel();
}

/* Code lies in RAM here, and the MPU has no region to spare for it. */
static uint32_t sum_of_code(void) {
    extern const volatile uint32_t opc_code[], opc_code_end[];
    uint32_t sum = 0;
    for (const volatile uint32_t *word = opc_code; word < opc_code_end; word++) sum = sum * 31 + *word;
    return sum;
}

static void require_intact_code(uint32_t sum) {
    if (sum_of_code() == sum) return;
    opc_report_crash("the kernels wrote to code or constants");
    opc_stop_emulator();
}

opc_ending opc_platform_call(const opc_kernels *kernels, const opc_params *params, const opc_buffers *buffers) {
    static uint32_t first_sum;
    if (!first_sum) first_sum = sum_of_code();
    if (__builtin_setjmp(way_back)) {
        calling = false;
        return (opc_ending){has_address() ? OPC_BAD_ADDRESS : OPC_OTHER_FAULT, 0, last.address};
    }
    calling = true;
    const int code = kernels->run(params, buffers);
    calling = false;
    require_intact_code(first_sum);
    return (opc_ending){OPC_RETURNED, code, 0};
}
