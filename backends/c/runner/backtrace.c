/* Backtraces of signals, on Linux. */
#define _GNU_SOURCE
#include <link.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <unistd.h>
#include <unwind.h>

#include "backtrace.h"

static opc_backtrace last;
static const char *printed_path;

/* Frames before the one that the signal interrupted are the handler's. */
static _Unwind_Reason_Code keep_frame(struct _Unwind_Context *context, void *unused) {
    int was_interrupted = 0;
    const uintptr_t address = _Unwind_GetIPInfo(context, &was_interrupted);
    (void)unused;
    if (was_interrupted || last.count) last.frames[last.count++] = address - !was_interrupted;
    return last.count < OPC_MOST_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void opc_trace_signal(void) {
    last.count = 0;
    _Unwind_Backtrace(keep_frame, NULL);
}

opc_backtrace opc_platform_backtrace(void) { return last; }

/* Print a frame as an offset into its library or program, after the path of that if it is another than before. */
static int print_frame(struct dl_phdr_info *module, size_t size, void *frame) {
    const uintptr_t offset = *(const uintptr_t *)frame - module->dlpi_addr;
    (void)size;
    for (const ElfW(Phdr) *part = module->dlpi_phdr; part < module->dlpi_phdr + module->dlpi_phnum; part++) {
        if (part->p_type != PT_LOAD || offset - part->p_vaddr >= part->p_memsz) continue;
        const char *path = *module->dlpi_name ? module->dlpi_name : (const char *)getauxval(AT_EXECFN);
        if (path != printed_path) dprintf(STDERR_FILENO, "\t%s", printed_path = path);
        return dprintf(STDERR_FILENO, "\t0x%lx", (unsigned long)offset);
    }
    return 0;
}

void opc_platform_print(const opc_backtrace *backtrace) {
    printed_path = NULL;
    dprintf(STDERR_FILENO, "\n@opconform-backtrace");
    for (int i = 0; i < backtrace->count; i++) dl_iterate_phdr(print_frame, (void *)&backtrace->frames[i]);
    dprintf(STDERR_FILENO, "\n");
}
