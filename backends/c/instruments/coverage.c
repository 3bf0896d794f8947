/* Saves gcov's counters at the end of each batch, into the folder that the program was started in. */
#include "instrument.h"

#ifdef __linux__

void __gcov_dump(void);
void __gcov_reset(void);

static void save_counters(void) {
    __gcov_dump(); /* it adds to what the files hold */
    __gcov_reset();
}

#else /* A bare-metal libgcov may have no files, but it hands over their bytes. */

#include <gcov.h>
#include <stdlib.h>
#include <string.h>

#include "cortex_m.h"

extern const struct gcov_info *const opc_gcov_info[], *const opc_gcov_info_end[];

static uintptr_t file;
static unsigned char waiting[4096]; /* it hands them over four at a time */
static size_t waiting_bytes;

static void flush(void) {
    opc_write_file(file, waiting, waiting_bytes);
    waiting_bytes = 0;
}

static void begin_file(const char *path, void *unused) {
    const char *slash = strrchr(path, '/');
    (void)unused;
    file = opc_create_file(slash ? slash + 1 : path);
}

static void add_bytes(const void *bytes, unsigned count, void *unused) {
    (void)unused;
    for (unsigned i = 0; i < count; i++) {
        if (waiting_bytes == sizeof waiting) flush();
        waiting[waiting_bytes++] = ((const unsigned char *)bytes)[i];
    }
}

static void *allocate(unsigned bytes, void *unused) {
    (void)unused;
    return malloc(bytes);
}

static void save_counters(void) {
    for (int i = 0; opc_gcov_info + i < opc_gcov_info_end; i++) {
        __gcov_info_to_gcda(opc_gcov_info[i], begin_file, add_bytes, allocate, NULL);
        flush();
        opc_close_file(file);
    }
}

#endif

const bool opc_warms_up = false;

void opc_begin_case(void) {}

void opc_measure_run(const opc_params *params, const opc_buffers *buffers) { opc_run(params, buffers); }

opc_report opc_end_case(const opc_record *record, uint32_t scratch_bytes) {
    (void)scratch_bytes;
    if (!record->entry_count) save_counters();
    return opc_measured(NULL, 0);
}
