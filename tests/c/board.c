/* What a board provides, with QEMU's mps2-an386 as the board: its first UART is the serial line. */
#include <stdint.h>

#include "opconform_board.h"

#define UART ((volatile struct { uint32_t data, state, control, interrupts, divider; } *)0x40004000)
#define RESET (*(volatile uint32_t *)0xE000ED0C = 0x05FA0004)

static char memory[64 * 1024];

size_t opc_board_read(void *bytes, size_t count) {
    (void)count;
    while (!(UART->state & 2)) {}
    *(char *)bytes = (char)UART->data;
    return 1;
}

void opc_board_write(const char *text, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (text[i] == '\n') opc_board_write("\r", 1); /* as terminals like it */
        while (UART->state & 1) {}
        UART->data = (unsigned char)text[i];
    }
}

static void start(void) {
    UART->divider = 16;
    UART->control = 3;
    (void)UART->data;
    opc_board_write("booted\n", 7);
    opc_serve(memory, sizeof memory);
    for (;;) RESET;
}

static void fault(void) {
    opc_report_crash("HardFault on the board");
    for (;;) RESET;
}

__attribute__((section(".vectors"), used)) static const struct {
    uintptr_t stack;
    void (*handlers[3])(void);
} VECTORS = {0x20010000, {start, fault, fault}};
