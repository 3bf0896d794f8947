/* The callbacks of -fsanitize-coverage=trace-pc,trace-cmp. They list a case's features: each edge between two basic
 * blocks, and each outcome of each comparison, with its first operands. fuzz/feedback.py reads the list. */
#include "instrument.h"

enum { EDGE, LESS, EQUAL, GREATER, WITH_CONSTANT, KIND_BITS = 3 }; /* the low bits of a feature's key */
enum { SLOTS = 1 << 16, MOST_KNOWN = SLOTS / 4 * 3, MOST_FOUND = 1 << 14 };

typedef struct {
    uint32_t key, last_case, smallest_record;
} known_feature;

static known_feature known[SLOTS]; /* a hash table */
static uint32_t known_count, this_case = 1;
static struct {
    double key, left, right;
} found[MOST_FOUND];
static uint32_t found_count;
static uint32_t last_block, outcomes; /* of the comparisons since that block began */

#define CALLER ((uint32_t)((uintptr_t)__builtin_return_address(0) - (uintptr_t)opc_run))

static uint32_t key_of(uint32_t site, uint32_t context, uint32_t kind) {
    const uint32_t mixed = (site ^ context * 0x85EBCA6Bu) * 0x9E3779B1u;
    return (mixed ^ mixed >> 15) << KIND_BITS | kind;
}

static inline known_feature *slot_of(uint32_t key) {
    uint32_t i = (key >> KIND_BITS ^ key << 13) % SLOTS;
    while (known[i].last_case && known[i].key != key) i = (i + 1) % SLOTS;
    return &known[i];
}

/* Whether the case meets this feature for the first time, and there is room to list it. */
static inline bool is_first(uint32_t key) {
    known_feature *slot = slot_of(key);
    if (slot->last_case == this_case || found_count >= MOST_FOUND) return false;
    if (!slot->last_case) {
        if (known_count >= MOST_KNOWN) return false;
        known_count++;
        *slot = (known_feature){key, 0, UINT32_MAX};
    }
    slot->last_case = this_case;
    return true;
}

static void list(uint32_t key, double left, double right) {
    const uint32_t i = found_count++ % MOST_FOUND; /* the kernels' threads may race */
    found[i].key = key;
    found[i].left = left;
    found[i].right = right;
}

void __sanitizer_cov_trace_pc(void) {
    const uint32_t block = CALLER, key = key_of(block, last_block, EDGE);
    last_block = block;
    outcomes = 0;
    if (is_first(key)) list(key, 0, 0);
}

/* A compiler may join nested tests into one branch. With the earlier outcomes in its key, each is still a step. */
#define COMPARE(site, left, right, flags)                                              \
    do {                                                                               \
        const uint32_t outcome = left < right ? LESS : left == right ? EQUAL : GREATER; \
        const uint32_t key = key_of(site, outcomes, outcome | flags);                  \
        outcomes = (outcomes << 1 | (outcome == EQUAL)) & 15;                          \
        if (is_first(key)) list(key, (double)left, (double)right);                     \
    } while (0)

#define CALLBACKS(bytes, type)                                                                            \
    void __sanitizer_cov_trace_cmp##bytes(u##type a, u##type b) { COMPARE(CALLER, (type)a, (type)b, 0); } \
    void __sanitizer_cov_trace_const_cmp##bytes(u##type constant, u##type a) {                            \
        COMPARE(CALLER, (type)a, (type)constant, WITH_CONSTANT);                                          \
    }

CALLBACKS(1, int8_t)
CALLBACKS(2, int16_t)
CALLBACKS(4, int32_t)
CALLBACKS(8, int64_t)

void __sanitizer_cov_trace_cmpf(float a, float b) { COMPARE(CALLER, a, b, 0); }
void __sanitizer_cov_trace_cmpd(double a, double b) { COMPARE(CALLER, a, b, 0); }

/* `cases` holds their number, their width in bits, and then their values. */
void __sanitizer_cov_trace_switch(uint64_t value, const uint64_t *cases) {
    for (uint32_t i = 0; i < cases[0]; i++) {
        const int32_t left = (int32_t)value, right = (int32_t)cases[2 + i];
        outcomes = 0;
        COMPARE(CALLER + (i << 24), left, right, WITH_CONSTANT);
    }
}

const bool opc_warms_up = false;

void opc_begin_case(void) {
    this_case++;
    found_count = last_block = outcomes = 0;
}

void opc_measure_run(const opc_params *params, const opc_buffers *buffers) { opc_run(params, buffers); }

/* The list goes out only if a feature is new, or has come from no case that is nearly as small. */
opc_report opc_end_case(const opc_record *record, uint32_t scratch_bytes) {
    const uint32_t count = found_count < MOST_FOUND ? found_count : MOST_FOUND;
    bool is_news = false;
    (void)scratch_bytes;
    for (uint32_t i = 0; i < count; i++) is_news |= record->bytes < slot_of((uint32_t)found[i].key)->smallest_record / 2;
    for (uint32_t i = 0; is_news && i < count; i++) {
        known_feature *slot = slot_of((uint32_t)found[i].key);
        if (record->bytes < slot->smallest_record) slot->smallest_record = record->bytes;
    }
    return opc_measured(found, is_news ? count * sizeof *found : 0);
}
