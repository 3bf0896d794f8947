/* Counts the instructions of opc_run on QEMU's Cortex-M machines, and finds the peak of its stack.
 *
 * With -icount every instruction takes the same time, of more than two ticks of the board's counter. */
#include "cortex_m.h"
#include "instrument.h"

extern const volatile uint32_t opc_fpgaio[];
#define HUNDREDTHS opc_fpgaio[5] /* of a second; they tell how often the ticks have wrapped */
#define TICKS opc_fpgaio[6]

enum { NANOSECONDS = 128, SPINS = 500000 }; /* of an instruction; of two instructions each */
static const uint32_t PAINT = 0xC0FFEE5A;

typedef int kernel(const opc_params *, const opc_buffers *);

static struct {
    uint64_t instructions, scratch_bytes, stack_bytes;
} cost;
static uint32_t megahertz, first_hundredth, first_tick;

__attribute__((naked)) static int return_at_once(const opc_params *params, const opc_buffers *buffers) {
    __asm__("bx lr");
}

static uint32_t measure_megahertz(void) {
    uint32_t left = SPINS;
    const uint32_t before = TICKS, microseconds = 2 * SPINS / 1000 * NANOSECONDS;
    __asm__ volatile("1: subs %0, #1\n bne 1b" : "+r"(left) : : "cc");
    return (TICKS - before + microseconds / 2) / microseconds;
}

/* The deepest word of the stack that has lost its paint. */
static inline __attribute__((always_inline)) volatile uint32_t *deepest_word(void) {
    volatile uint32_t *word = opc_stack_bottom;
    while (!((word[0] ^ PAINT) | (word[1] ^ PAINT) | (word[2] ^ PAINT) | (word[3] ^ PAINT))) word += 4;
    while (*word == PAINT) word++;
    return word;
}

__attribute__((noinline)) static void restart_count(void) {
    first_hundredth = HUNDREDTHS;
    first_tick = TICKS;
}

/* The instructions of a call, and a constant number of this function's own. */
__attribute__((noinline))
static uint64_t instructions_of(kernel *volatile run, const opc_params *p, const opc_buffers *b) {
    restart_count();
    run(p, b);
    const uint32_t ticks = TICKS - first_tick;
    const uint64_t roughly = (uint64_t)(HUNDREDTHS - first_hundredth) * megahertz * 10000;
    const uintptr_t top = (uintptr_t)opc_stack_pointer(), deepest = (uintptr_t)deepest_word();
    cost.stack_bytes = deepest < top ? top - deepest : 0;
    const uint64_t all_ticks = ((roughly + 0x80000000 - ticks) >> 32 << 32) + ticks;
    return (all_ticks * 1000 + megahertz * NANOSECONDS / 2) / (megahertz * NANOSECONDS);
}

const bool opc_warms_up = true;

void opc_begin_case(void) { cost.instructions = 0; }

void opc_measure_run(const opc_params *params, const opc_buffers *buffers) {
    static uint64_t overhead;
    if (!megahertz) {
        megahertz = measure_megahertz();
        overhead = instructions_of(return_at_once, params, buffers) - 1;
    }
    for (volatile uint32_t *word = deepest_word(); word < opc_stack_pointer(); word++) *word = PAINT;
    opc_buffers with_restart = *buffers;
    with_restart.restart_count = restart_count;
    const uint64_t all = instructions_of(opc_run, params, &with_restart);
    cost.instructions = all > overhead ? all - overhead : 1;
}

opc_report opc_end_case(const opc_record *record, uint32_t scratch_bytes) {
    (void)record;
    cost.scratch_bytes = scratch_bytes;
    return opc_measured(&cost, cost.instructions ? sizeof cost : 0);
}
