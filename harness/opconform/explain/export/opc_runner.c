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

enum { GUARD = 64, MOST_BUFFERS = OPC_MAX_INPUTS + 2, SHOWN = 8 };

static uint8_t arena[OPC_CASE_BYTES + OPC_SCRATCH_BYTES + (MOST_BUFFERS + 1) * (GUARD + 2 * OPC_ALIGNMENT)];

/* A case's buffers in the arena: the inputs, the output, the scratch memory. Each has a guard on either side. */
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
    for (int i = 0; i <= p->input_count; i++) {
        const opc_tensor *t = i < p->input_count ? &p->inputs[i] : &p->output;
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

#define NOT_A_NUMBER INT32_MAX

/* An integer as it is. Floats are numbered in order, with one number for both zeros and one for all NaNs. */
static int32_t ordinal(int32_t dtype, const void *values, int32_t i) {
    if (dtype == OPC_INT8) return ((const int8_t *)values)[i];
    if (dtype == OPC_UINT8) return ((const uint8_t *)values)[i];
    if (dtype == OPC_INT16) return ((const int16_t *)values)[i];
    int32_t bits;
    memcpy(&bits, (const uint8_t *)values + 4 * (size_t)i, 4);
    if (dtype != OPC_FLOAT32) return bits;
    const int32_t magnitude = bits & INT32_MAX;
    return magnitude > 0x7f800000 ? NOT_A_NUMBER : bits < 0 ? -magnitude : magnitude;
}

static void print_value(const char *before, int32_t dtype, const void *values, int32_t i) {
    if (dtype == OPC_FLOAT32)
        OPC_PRINTF("%s%.9g", before, (double)((const float *)values)[i]);
    else
        OPC_PRINTF("%s%ld", before, (long)ordinal(dtype, values, i));
}

static opc_verdict fail(const opc_case *c, const char *why) {
    OPC_PRINTF("FAIL %s: %s\n", c->name, why);
    return OPC_CASE_FAIL;
}

static opc_verdict compare(const opc_case *c, const void *output, const char *failure) {
    const int32_t dtype = c->params.output.dtype, size = c->params.output.size;
    long wrong = 0;
    for (int32_t i = 0; i < size; i++) {
        const int32_t actual = ordinal(dtype, output, i);
        if (ordinal(dtype, c->low, i) <= actual && actual <= ordinal(dtype, c->high, i)) continue;
        if (wrong++ == 0) fail(c, failure);
        if (wrong > SHOWN) continue;
        OPC_PRINTF("  output[%ld]", (long)i);
        print_value(" is ", dtype, output, i);
        print_value(", expected ", dtype, c->expected, i);
        if (c->low != c->high) {
            print_value(", from ", dtype, c->low, i);
            print_value(" to ", dtype, c->high, i);
        }
        OPC_PRINTF("\n");
    }
    if (wrong) OPC_PRINTF("  wrong: %ld of %ld\n", wrong, (long)size);
    return wrong ? OPC_CASE_FAIL : OPC_CASE_PASS;
}

static opc_verdict run_once(const opc_case *c, const layout *l, uint8_t fill, const char *failure) {
    const int inputs = (int)c->params.input_count;
    opc_buffers b = c->data;
    memset(arena, fill, l->used + GUARD);
    for (int i = 0; i < inputs; i++) b.inputs[i] = memcpy(l->start[i], c->data.inputs[i], l->bytes[i]);
    b.output = l->start[inputs];
    b.scratch = l->bytes[inputs + 1] ? l->start[inputs + 1] : NULL;

    const int code = opc_run(&c->params, &b);
    if (!guards_hold(l, fill)) return fail(c, "it wrote outside the output and the scratch memory");
    for (int i = 0; i < inputs; i++)
        if (memcmp(l->start[i], c->data.inputs[i], l->bytes[i])) return fail(c, "it changed an input");
    if (!c->expected) return code ? OPC_CASE_PASS : fail(c, "the case is invalid, but it gave an output");
    if (!code) return compare(c, b.output, failure);
    OPC_PRINTF("FAIL %s: opc_run returned error code %d\n", c->name, code);
    return OPC_CASE_FAIL;
}

opc_verdict opc_check(const opc_case *c) {
    const opc_result plan = opc_plan(&c->params);
    const char *reason = plan.status != OPC_OK && plan.reason ? plan.reason : "opc_plan gave no reason";
    if (plan.status == OPC_UNSUPPORTED) {
        OPC_PRINTF("unsupported %s: %s\n", c->name, reason);
        return OPC_CASE_UNSUPPORTED;
    }
    if (plan.status != OPC_OK) return c->expected ? fail(c, reason) : OPC_CASE_PASS;

    layout l = {.count = 0};
    if (!lay_out(&l, &c->params, plan.scratch_bytes)) {
        OPC_PRINTF("FAIL %s: compile with -DOPC_SCRATCH_BYTES=%lu\n", c->name, (unsigned long)plan.scratch_bytes);
        return OPC_CASE_FAIL;
    }
    /* One fill may happen to be the right answer, but two cannot both be. */
    if (run_once(c, &l, 0xA5, "wrong values") != OPC_CASE_PASS) return OPC_CASE_FAIL;
    return run_once(c, &l, 0x5A, "the output depends on what memory held before");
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
