/* The emulator's standard input and output, for the runner and for newlib. */
#include <errno.h>
#include <string.h>

#include "cortex_m.h"
#include "opconform_board.h"

enum { SYS_OPEN = 0x01, SYS_CLOSE = 0x02, SYS_WRITE = 0x05, SYS_READ = 0x06, SYS_EXIT = 0x18 };
enum { MODE_READ = 0, MODE_WRITE = 4, APPLICATION_EXIT = 0x20026 };

extern char opc_heap[], opc_heap_end[];

static uintptr_t input, output;

static uintptr_t request(uintptr_t operation, uintptr_t argument) {
    register uintptr_t r0 __asm__("r0") = operation, r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}

static uintptr_t request3(uintptr_t operation, uintptr_t a, uintptr_t b, uintptr_t c) {
    const volatile uintptr_t block[] = {a, b, c};
    return request(operation, (uintptr_t)block);
}

uintptr_t opc_create_file(const char *name) { return request3(SYS_OPEN, (uintptr_t)name, MODE_WRITE, strlen(name)); }

void opc_close_file(uintptr_t file) { request3(SYS_CLOSE, file, 0, 0); }

void opc_open_console(void) {
    static const char console[] = ":tt";
    input = request3(SYS_OPEN, (uintptr_t)console, MODE_READ, strlen(console));
    output = opc_create_file(console);
}

void opc_stop_emulator(void) {
    for (;;) request(SYS_EXIT, APPLICATION_EXIT);
}

/* Reading and writing both answer with the number of bytes left over. */
size_t opc_board_read(void *bytes, size_t count) {
    const size_t left = request3(SYS_READ, input, (uintptr_t)bytes, count);
    return left < count ? count - left : 0;
}

void opc_write_file(uintptr_t file, const void *bytes, size_t count) {
    for (size_t left = count; left;) left = request3(SYS_WRITE, file, (uintptr_t)bytes + count - left, left);
}

void opc_board_write(const char *text, size_t count) { opc_write_file(output, text, count); }

int _write(int file, const char *text, int count) {
    (void)file;
    opc_board_write(text, (size_t)count);
    return count;
}

void *_sbrk(ptrdiff_t bytes) {
    static char *end = opc_heap;
    if (bytes > opc_heap_end - end) {
        errno = ENOMEM;
        return (void *)-1;
    }
    end += bytes;
    return end - bytes;
}

/* The rest of what newlib may ask of a system: there are no files and no other processes. */
int _read(void) { return 0; }
int _close(void) { return -1; }
int _lseek(void) { return -1; }
int _fstat(void) { return -1; }
int _isatty(void) { return 1; }
int _getpid(void) { return 1; }
int _kill(void) { return -1; }
void _fini(void) {}
