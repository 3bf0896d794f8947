/* Guards as regions of the MPU. What no region covers keeps the default memory map. */
#include "cortex_m.h"
#include "runner.h"

#define MPU_TYPE REGISTER(0xE000ED90)
#define MPU_CTRL REGISTER(0xE000ED94)
#define MPU_RNR REGISTER(0xE000ED98)
#define MPU_RBAR REGISTER(0xE000ED9C)
#define MPU_RASR REGISTER(0xE000EDA0) /* Armv7-M */
#define MPU_RLAR REGISTER(0xE000EDA0) /* Armv8-M */
#define MPU_MAIR0 REGISTER(0xE000EDC0)

enum { ENABLE = 1, DEFAULT_MAP = 4, NORMAL_MEMORY = 0x44 };
enum { WATCH_BYTES = 32 };
enum { NULL_BYTES = 1024 }; /* sections.ld keeps them free of all but the vectors, which the MPU does not check */

const size_t opc_guard_bytes = 8192;

#if __ARM_ARCH >= 8

enum { FIRST_GUARD = 3, READ_ONLY = 2 << 1 };

static void set_region(uint32_t region, uintptr_t start, size_t bytes) {
    MPU_RNR = region;
    MPU_RLAR = 0;
    MPU_RBAR = start;
    if (bytes) MPU_RLAR = (start + bytes - 32) | ENABLE;
}

static void make_read_only(void) { MPU_RBAR |= READ_ONLY; }

/* No permission here denies privileged reads, but an address in two regions always faults. So guards lie on these. */
static void set_underlay(uintptr_t arena, size_t bytes) {
    MPU_MAIR0 = NORMAL_MEMORY;
    set_region(1, 0, NULL_BYTES);
    set_region(2, arena, bytes);
}

#else

enum { FIRST_GUARD = 1, READ_ONLY = 5 << 24 };

/* With its permission bits 0, a region denies every access. */
static void set_region(uint32_t region, uintptr_t start, size_t bytes) {
    MPU_RNR = region;
    MPU_RASR = 0;
    MPU_RBAR = start;
    if (bytes) MPU_RASR = (uint32_t)(__builtin_ctz(bytes) - 1) << 1 | ENABLE;
}

static void make_read_only(void) { MPU_RASR |= READ_ONLY; }

static void set_underlay(uintptr_t arena, size_t bytes) {
    (void)arena;
    (void)bytes;
}

#endif

void opc_enable_mpu(void) {
    set_region(0, 0, NULL_BYTES);
    set_underlay((uintptr_t)opc_arena, (size_t)(opc_arena_end - opc_arena));
    MPU_CTRL = ENABLE | DEFAULT_MAP;
    opc_synchronize();
}

void opc_move_guard(int index, const void *start) {
    static const void *guards[OPC_MAX_ROOMS + 1]; /* most cases leave them in place, and a move is slow in QEMU */
    const uint32_t region = FIRST_GUARD + (uint32_t)index;
    if (guards[index] == start) return;
    guards[index] = start;
    if (region < (MPU_TYPE >> 8 & 0xFF)) set_region(region, (uintptr_t)start, start ? opc_guard_bytes : 0);
    opc_synchronize();
}

size_t opc_platform_watch_bytes(void) { return WATCH_BYTES; }

void opc_platform_watch(void *start) {
    for (int i = 0; i <= OPC_MAX_ROOMS; i++) opc_move_guard(i, NULL);
    set_underlay((uintptr_t)opc_arena, start ? 0 : (size_t)(opc_arena_end - opc_arena));
    set_region(FIRST_GUARD, (uintptr_t)start, start ? WATCH_BYTES : 0);
    if (start) make_read_only();
    opc_synchronize();
}
