/* All that a program needs, besides newlib's semihosting, to start on QEMU's Cortex-M55 board (mps3-an547). */
#include <stdint.h>

#define CPACR (*(volatile uint32_t *)0xE000ED88)
#define END_OF_DTCM 0x20080000

void _start(void);

static void reset(void) {
    CPACR |= 0xFu << 20; /* Helium shares the FPU's switch, which is off at reset */
    __asm__ volatile("dsb; isb");
    _start();
}

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t stack;
    void (*reset)(void);
} vectors = {END_OF_DTCM, reset};
