/* Rooms between guard pages, and calls that survive a signal. */
#define _DEFAULT_SOURCE
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#include "backtrace.h"

#define GRANULE ((size_t)1 << 16) /* a multiple of every page size */
#define GUARD_BYTES ((size_t)1 << 20)

const size_t opc_platform_margin = OPC_ROOM_ALIGNMENT;

static bool grow(opc_room *room, size_t bytes) {
    const size_t size = (bytes / GRANULE + 1) * GRANULE;
    unsigned char *block = mmap(NULL, size + 2 * GUARD_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) return false;
    if (mprotect(block + GUARD_BYTES, size, PROT_READ | PROT_WRITE)) {
        munmap(block, size + 2 * GUARD_BYTES);
        return false;
    }
    if (room->start) munmap(room->start - GUARD_BYTES, (size_t)(room->end - room->start) + 2 * GUARD_BYTES);
    *room = (opc_room){block + GUARD_BYTES, block + GUARD_BYTES + size, GUARD_BYTES};
    return true;
}

/* Rooms stay mapped from case to case, which spares most cases every system call. */
bool opc_platform_rooms(const size_t *bytes, opc_room *rooms, int count) {
    static opc_room kept[OPC_MAX_ROOMS];
    for (int i = 0; i < count; i++) {
        if ((size_t)(kept[i].end - kept[i].start) <= bytes[i] && !grow(&kept[i], bytes[i])) return false;
        rooms[i] = kept[i];
    }
    return true;
}

size_t opc_platform_watch_bytes(void) { return (size_t)sysconf(_SC_PAGESIZE); }

void opc_platform_watch(void *start) {
    static void *watched;
    if (watched) mprotect(watched, opc_platform_watch_bytes(), PROT_READ | PROT_WRITE);
    if ((watched = start)) mprotect(watched, opc_platform_watch_bytes(), PROT_READ);
}

/* The last three are failed assertions. */
static const int SIGNALS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGILL, SIGTRAP};
#define SIGNAL_COUNT (sizeof SIGNALS / sizeof *SIGNALS)

static __thread sigjmp_buf *way_back; /* NULL in threads that a kernel starts */
static volatile int last_signal;
static volatile uintptr_t last_address;

void opc_platform_crash(void) {
    const opc_backtrace backtrace = opc_platform_backtrace();
    for (size_t i = 0; i < SIGNAL_COUNT; i++) signal(SIGNALS[i], SIG_DFL);
    opc_platform_print(&backtrace);
    raise(last_signal);
}

static void on_signal(int number, siginfo_t *info, void *context) {
    static __thread bool is_unwinding; /* a smashed stack makes the unwinder fault in turn */
    (void)context;
    if (!is_unwinding) {
        last_signal = number;
        last_address = (uintptr_t)info->si_addr;
        is_unwinding = true;
        opc_trace_signal();
    }
    is_unwinding = false;
    if (way_back) siglongjmp(*way_back, 1);
    opc_platform_crash();
}

static void handle_signals(struct sigaction *earlier) {
    struct sigaction ours = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_NODEFER | SA_ONSTACK};
    sigemptyset(&ours.sa_mask);
    for (size_t i = 0; i < SIGNAL_COUNT; i++) sigaction(SIGNALS[i], &ours, earlier ? &earlier[i] : NULL);
}

/* For a crash in opc_plan, which no call catches. The handler has a stack of its own, in case the usual one is full. */
__attribute__((constructor)) static void handle_signals_from_the_start(void) {
    static char stack[1 << 17];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    handle_signals(NULL);
}

static opc_ending call(const opc_kernels *kernels, const opc_params *params, const opc_buffers *buffers) {
    static sigjmp_buf here;
    if (sigsetjmp(here, 0)) {
        const bool has_address = last_signal == SIGSEGV || last_signal == SIGBUS;
        return (opc_ending){has_address ? OPC_BAD_ADDRESS : OPC_OTHER_FAULT, 0, last_address};
    }
    way_back = &here;
    return (opc_ending){OPC_RETURNED, kernels->run(params, buffers), 0};
}

opc_ending opc_platform_call(const opc_kernels *kernels, const opc_params *params, const opc_buffers *buffers) {
    struct sigaction theirs[SIGNAL_COUNT];
    handle_signals(theirs);
    const opc_ending ending = call(kernels, params, buffers);
    way_back = NULL;
    for (size_t i = 0; i < SIGNAL_COUNT; i++) sigaction(SIGNALS[i], &theirs[i], NULL);
    return ending;
}
