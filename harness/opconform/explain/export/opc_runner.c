/* Runs exported cases through opc_plan and opc_run. It allocates nothing, and compares floats by their bits, so that
 * no compiler flag or flush-to-zero mode changes a verdict. */
#include "opc_cases.h"

#include <string.h>

#ifndef OPC_PRINTF
#include <stdio.h>
#define OPC_PRINTF printf
#else
int OPC_PRINTF(const char *format, ...);
#endif

#ifndef OPC_SCRATCH_BYTES
#define OPC_SCRATCH_BYTES 65536
#endif

#ifndef OPC_MISALIGN
#define OPC_MISALIGN @MISALIGN@
#endif

enum { GUARD = 64, MOST_BUFFERS = OPC_MAX_ALL_INPUTS + OPC_MAX_OUTPUTS + 1, SHOWN = 8 };

static uint8_t arena[OPC_CASE_BYTES + OPC_SCRATCH_BYTES + (MOST_BUFFERS + 1) * (GUARD + 2 * OPC_ALIGNMENT)];

/* A case's buffers in the arena: the inputs, the outputs, the scratch memory. Each has a guard on either side. */
typedef struct layout {
    uint8_t *start[MOST_BUFFERS];
    size_t bytes[MOST_BUFFERS];
    int count;
    size_t used;
} layout;

static int place(layout *l, size_t bytes, size_t element_bytes) {
    size_t at = l->used + GUARD;
    at += (size_t)(0 - ((uintptr_t)arena + at)) % OPC_ALIGNMENT + (OPC_MISALIGN ? element_bytes : 0);
    if (at + GUARD > sizeof arena || bytes > sizeof arena - at - GUARD) return 0;
    l->start[l->count] = arena + at;
    l->bytes[l->count++] = bytes;
    l->used = at + bytes;
    return 1;
}

static int lay_out(layout *l, const opc_params *p, size_t scratch_bytes) {
    for (int i = 0; i < p->input_count + p->output_count; i++) {
        const opc_tensor *t = i < p->input_count ? opc_input(p, i) : &p->outputs[i - p->input_count];
        if (!place(l, opc_bytes(t), opc_element_bytes(t->dtype))) return 0;
    }
    return place(l, scratch_bytes, 0);
}

static int guards_hold(const layout *l, uint8_t fill) {
    const uint8_t *at = arena;
    for (int i = 0; i <= l->count; i++) {
        for (const uint8_t *end = i < l->count ? l->start[i] : arena + l->used + GUARD; at < end; at++)
            if (*at != fill) return 0;
        if (i < l->count) at += l->bytes[i];
    }
    return 1;
}

#define NOT_A_NUMBER INT64_MAX

static int64_t load(int32_t dtype, const void *values, int32_t i) {
    const size_t bytes = opc_element_bytes(dtype);
    const uint8_t *at = (const uint8_t *)values + bytes * (size_t)i;
    if (dtype == OPC_UINT8 || dtype == OPC_BOOL) return *at;
    union {
        int8_t s8;
        int16_t s16;
        int32_t s32;
        int64_t s64;
    } element;
    memcpy(&element, at, bytes);
    return bytes == 1 ? element.s8 : bytes == 2 ? element.s16 : bytes == 4 ? element.s32 : element.s64;
}

/* The bits of a float type's infinity, or 0 for any other type. */
static int64_t infinity_of(int32_t dtype) {
    return dtype == OPC_FLOAT32 ? 0x7f800000 : dtype == OPC_FLOAT16 ? 0x7c00 : dtype == OPC_BFLOAT16 ? 0x7f80 : 0;
}

/* An integer as it is. Floats are numbered in order, with one number for both zeros and one for all NaNs. */
static int64_t ordinal(int32_t dtype, const void *values, int32_t i) {
    const int64_t bits = load(dtype, values, i);
    if (!infinity_of(dtype)) return bits;
    const int64_t magnitude = bits & (dtype == OPC_FLOAT32 ? INT32_MAX : INT16_MAX);
    return magnitude > infinity_of(dtype) ? NOT_A_NUMBER : bits < 0 ? -magnitude : magnitude;
}

static double from_float32_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return (double)value;
}

static double from_float16_bits(uint32_t bits) {
    const uint32_t exponent = bits >> 10 & 31, fraction = bits & 1023;
    const uint32_t widened = (exponent == 31 ? 255 : exponent + 127 - 15) << 23 | fraction << 13;
    const double magnitude = exponent ? from_float32_bits(widened) : (double)fraction / (1L << 24);
    return bits & 0x8000 ? -magnitude : magnitude;
}

/* In parts, since a small printf has no %lld. */
static void print_magnitude(uint64_t n) {
    const unsigned long billion = 1000000000;
    if (n >= billion) print_magnitude(n / billion);
    OPC_PRINTF(n >= billion ? "%09lu" : "%lu", (unsigned long)(n % billion));
}

static void print_value(const char *before, int32_t dtype, const void *values, int32_t i) {
    const int64_t stored = load(dtype, values, i);
    const uint32_t bits = (uint32_t)stored;
    if (dtype == OPC_FLOAT16) {
        OPC_PRINTF("%s%.9g", before, from_float16_bits(bits));
    } else if (infinity_of(dtype)) {
        OPC_PRINTF("%s%.9g", before, from_float32_bits(dtype == OPC_BFLOAT16 ? bits << 16 : bits));
    } else {
        OPC_PRINTF("%s%s", before, stored < 0 ? "-" : "");
        print_magnitude(stored < 0 ? 0 - (uint64_t)stored : (uint64_t)stored);
    }
}

static opc_verdict fail(const opc_case *c, const char *why) {
    OPC_PRINTF("FAIL %s: %s\n", c->name, why);
    return OPC_CASE_FAIL;
}

/* Print the first wrong elements of one output, and return their count. `failure` comes before them, unless NULL. */
static long compare(const opc_case *c, int position, const void *output, const char *failure) {
    const opc_wanted first = {c->expected, c->low, c->high};
    const opc_wanted *wanted = position ? &c->more_outputs[position - 1] : &first;
    const int32_t dtype = c->params.outputs[position].dtype, size = c->params.outputs[position].size;
    long wrong = 0;
    for (int32_t i = 0; i < size; i++) {
        const int64_t actual = ordinal(dtype, output, i);
        if (ordinal(dtype, wanted->low, i) <= actual && actual <= ordinal(dtype, wanted->high, i)) continue;
        if (wrong++ == 0 && failure) fail(c, failure);
        if (wrong > SHOWN) continue;
        if (c->params.output_count == 1) OPC_PRINTF("  output[%ld]", (long)i);
        else OPC_PRINTF("  outputs[%d][%ld]", position, (long)i);
        print_value(" is ", dtype, output, i);
        print_value(", expected ", dtype, wanted->expected, i);
        if (wanted->low != wanted->high) {
            print_value(", from ", dtype, wanted->low, i);
            print_value(" to ", dtype, wanted->high, i);
        }
        OPC_PRINTF("\n");
    }
    if (wrong) OPC_PRINTF("  wrong: %ld of %ld\n", wrong, (long)size);
    return wrong;
}

static opc_verdict compare_all(const opc_case *c, const opc_buffers *b, const char *failure) {
    long wrong = 0;
    for (int i = 0; i < c->params.output_count; i++) wrong += compare(c, i, b->outputs[i], wrong ? NULL : failure);
    return wrong ? OPC_CASE_FAIL : OPC_CASE_PASS;
}

static opc_buffers fill_buffers(const opc_case *c, const layout *l, uint8_t fill) {
    const int inputs = (int)c->params.input_count, scratch = l->count - 1;
    opc_buffers b = c->data;
    memset(arena, fill, l->used + GUARD);
    for (int i = 0; i < inputs; i++) {
        const void **input = i < OPC_MAX_INPUTS ? &b.inputs[i] : &b.more_inputs[i - OPC_MAX_INPUTS];
        if (*input) *input = memcpy(l->start[i], *input, l->bytes[i]);
    }
    for (int i = inputs; i < scratch; i++) b.outputs[i - inputs] = l->start[i];
    b.output = b.outputs[0];
    b.scratch = l->bytes[scratch] ? l->start[scratch] : NULL;
    return b;
}

static opc_verdict unsupported(const opc_case *c, const char *why) {
    OPC_PRINTF("unsupported %s: %s\n", c->name, why);
    return OPC_CASE_UNSUPPORTED;
}

static opc_verdict run_once(const opc_case *c, const layout *l, uint8_t fill, const char *failure) {
    const char *declined = NULL;
    opc_buffers b = fill_buffers(c, l, fill);
    b.declined = &declined;
    const int code = opc_run(&c->params, &b);
    if (!guards_hold(l, fill)) return fail(c, "it wrote outside the output and the scratch memory");
    for (int i = 0; i < c->params.input_count; i++) {
        const void *input = opc_input_data(&c->data, i);
        if (input && memcmp(l->start[i], input, l->bytes[i])) return fail(c, "it changed an input");
    }
    if (code && declined) return unsupported(c, declined);
    if (!c->expected) return code ? OPC_CASE_PASS : fail(c, "the case is invalid, but it gave an output");
    if (!code) return compare_all(c, &b, failure);
    OPC_PRINTF("FAIL %s: opc_run returned error code %d\n", c->name, code);
    return OPC_CASE_FAIL;
}

opc_verdict opc_check(const opc_case *c) {
    const opc_result plan = opc_plan(&c->params);
    const char *reason = plan.status != OPC_OK && plan.reason ? plan.reason : "opc_plan gave no reason";
    if (plan.status == OPC_UNSUPPORTED) return unsupported(c, reason);
    if (plan.status != OPC_OK) return c->expected ? fail(c, reason) : OPC_CASE_PASS;

    layout l = {.count = 0};
    if (!lay_out(&l, &c->params, plan.scratch_bytes)) {
        OPC_PRINTF("FAIL %s: compile with -DOPC_SCRATCH_BYTES=%lu\n", c->name, (unsigned long)plan.scratch_bytes);
        return OPC_CASE_FAIL;
    }
    /* One fill may happen to be the right answer, but two cannot both be. */
    const opc_verdict first = run_once(c, &l, 0xA5, "wrong values");
    if (first != OPC_CASE_PASS) return first;
    const opc_verdict second = run_once(c, &l, 0x5A, "the output depends on what memory held before");
    return second == OPC_CASE_UNSUPPORTED ? fail(c, "it was declined in a second call") : second;
}

int opc_check_all(void) {
    unsigned long counts[3] = {0, 0, 0};
    for (size_t i = 0; i < opc_case_count; i++) counts[opc_check(opc_cases[i])]++;
    OPC_PRINTF("%lu pass, %lu fail, %lu unsupported\n", counts[OPC_CASE_PASS], counts[OPC_CASE_FAIL],
               counts[OPC_CASE_UNSUPPORTED]);
    return counts[OPC_CASE_FAIL] || !counts[OPC_CASE_PASS];
}

#ifndef OPC_NO_MAIN
int main(void) { return opc_check_all(); }
#endif
