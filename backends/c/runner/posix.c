/* Rooms between guard pages, and calls that survive a signal. */
#define _DEFAULT_SOURCE
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>

#include "runner.h"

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

static const int SIGNALS[] = {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGTRAP}; /* the last three: failed assertions */
#define SIGNAL_COUNT (sizeof SIGNALS / sizeof *SIGNALS)

static __thread sigjmp_buf *way_back; /* NULL in threads that a kernel starts */
static volatile int last_signal;
static volatile uintptr_t last_address;

void opc_platform_crash(void) {
    signal(last_signal, SIG_DFL);
    raise(last_signal);
}

static void on_signal(int number, siginfo_t *info, void *context) {
    (void)context;
    last_signal = number;
    last_address = (uintptr_t)info->si_addr;
    if (way_back) siglongjmp(*way_back, 1);
    opc_platform_crash();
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
    struct sigaction ours = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_NODEFER}, theirs[SIGNAL_COUNT];
    sigemptyset(&ours.sa_mask);
    for (size_t i = 0; i < SIGNAL_COUNT; i++) sigaction(SIGNALS[i], &ours, &theirs[i]);
    const opc_ending ending = call(kernels, params, buffers);
    way_back = NULL;
    for (size_t i = 0; i < SIGNAL_COUNT; i++) sigaction(SIGNALS[i], &theirs[i], NULL);
    return ending;
}
