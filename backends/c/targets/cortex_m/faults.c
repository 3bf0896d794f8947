/* A fault within opc_run goes back to the runner. Any other is reported, and ends the emulator. */
#include <stdio.h>

#include "cortex_m.h"
#include "opconform_board.h"
#include "runner.h"

#define CFSR REGISTER(0xE000ED28)
#define MMFAR REGISTER(0xE000ED34)
#define BFAR REGISTER(0xE000ED38)

enum { MMFAR_VALID = 1 << 7, BFAR_VALID = 1 << 15 };
enum { FRAME_LR = 5, FRAME_PC = 6, FRAME_XPSR = 7, XPSR_THUMB = 1 << 24, XPSR_PADDED = 1 << 9, CONTROL_FPCA = 4 };
enum { FRAME_WORDS = 8, FLOAT_FRAME_WORDS = 26, RETURN_WITHOUT_FLOATS = 1 << 4, SEARCHED_WORDS = 64 };

extern const volatile uint32_t opc_code[], opc_code_end[];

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

static opc_backtrace backtrace;

opc_backtrace opc_platform_backtrace(void) { return backtrace; }

void opc_platform_print(const opc_backtrace *printed) { opc_report_backtrace(printed->frames, (size_t)printed->count); }

/* Whether this is an address of Thumb code that follows a BL or a BLX. */
static bool is_return_address(uintptr_t word) {
    if (!(word & 1) || word < (uintptr_t)(opc_code + 1) || word > (uintptr_t)opc_code_end) return false;
    const uint16_t *after = (const uint16_t *)(word - 1);
    return (after[-1] & 0xFF87) == 0x4780 || ((after[-2] & 0xF800) == 0xF000 && (after[-1] & 0xD000) == 0xD000);
}

static void keep_call(uintptr_t word) {
    if (is_return_address(word) && backtrace.count < OPC_MOST_FRAMES) backtrace.frames[backtrace.count++] = word - 2;
}

/* There are no unwind tables, so the callers are whatever looks like a return address. */
static void trace(uintptr_t pc, uintptr_t lr, const uint32_t *stack) {
    backtrace = (opc_backtrace){1, {pc}};
    keep_call(lr);
    for (int i = 0; i < SEARCHED_WORDS && stack + i < opc_stack_top; i++) keep_call(stack[i]);
}

static bool has_address(void) { return !last.exited && last.status & (MMFAR_VALID | BFAR_VALID); }

void opc_platform_crash(void) {
    char text[120];
    size_t i = 0;
    while (FAULTS[i].bits && !(last.status & FAULTS[i].bits)) i++;
    const unsigned long pc = last.pc, address = last.address;
    if (last.exited) snprintf(text, sizeof text, "the kernels called abort or exit");
    else if (has_address()) snprintf(text, sizeof text, "%s: address 0x%08lx, pc 0x%08lx", FAULTS[i].name, address, pc);
    else snprintf(text, sizeof text, "%s: pc 0x%08lx", FAULTS[i].name, pc);
    opc_platform_print(&backtrace);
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

__attribute__((used)) void opc_on_fault(uint32_t *frame, uint32_t exception_return) {
    const int words = exception_return & RETURN_WITHOUT_FLOATS ? FRAME_WORDS : FLOAT_FRAME_WORDS;
    trace(frame[FRAME_PC], frame[FRAME_LR], frame + words + !!(frame[FRAME_XPSR] & XPSR_PADDED));
    last.exited = false;
    last.status = CFSR;
    last.address = last.status & MMFAR_VALID ? MMFAR : BFAR;
    last.pc = frame[FRAME_PC];
    CFSR = last.status; /* which clears it */
    frame[FRAME_PC] = (uintptr_t)leave_kernel & ~1u;
    frame[FRAME_XPSR] = XPSR_THUMB | (frame[FRAME_XPSR] & XPSR_PADDED);
}

__attribute__((naked)) void opc_fault_entry(void) { __asm__("mov r0, sp\n mov r1, lr\n b opc_on_fault"); }

void _exit(int status) {
    (void)status;
    last.exited = true;
    trace((uintptr_t)__builtin_return_address(0) - 2, 0, opc_stack_pointer());
    leave_kernel();
}

/* Code lies in RAM here, and the MPU has no region to spare for it. */
static uint32_t sum_of_code(void) {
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
