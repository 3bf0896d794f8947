/* A correct kernel gives one output whatever its memory held before and wherever its buffers lie. So each case runs
 * twice, with all of that changed. Only if the two differ does it run again, with one change at a time. */
#include <string.h>

#include "buffers.h"

#define MOST_SCRATCH_BYTES (1ul << 30)

/* As integers and as floats, each pair of fills is far apart. One is 0, which careless kernels expect of scratch. */
static const opc_setting FIRST = {false, OPC_ROOM_ALIGNMENT, 0xA5, 0x00, 0xC3};
static const opc_setting SECOND = {true, OPC_ROOM_ALIGNMENT, 0x5A, 0x7B, 0x4C};

typedef struct {
    const opc_kernels *kernels;
    const opc_record *record;
    opc_params params; /* the kernels' copy */
    opc_memory memory;
    opc_report report;
} trial;

static bool conclude(trial *t, opc_outcome outcome, uint32_t buffer, int32_t offset, uint32_t count) {
    const opc_report report = {outcome, buffer, offset, count, 0, NULL};
    t->report = report;
    return false;
}

static bool params_are_intact(trial *t) {
    const unsigned char *now = (const void *)&t->params, *before = (const void *)&t->record->params;
    if (!memcmp(now, before, sizeof t->params)) return true;
    int32_t offset = 0;
    while (now[offset] == before[offset]) offset++;
    return conclude(t, OPC_WROTE, OPC_BUFFER_PARAMS, offset, 0);
}

/* This and the next return false with a report. */
static bool plan(trial *t, uint32_t *scratch_bytes) {
    t->params = t->record->params;
    const opc_result result = t->kernels->plan(&t->params);
    *scratch_bytes = result.scratch_bytes;
    if (result.status == OPC_OK) return true;
    conclude(t, result.status == OPC_UNSUPPORTED ? OPC_NOT_SUPPORTED : OPC_NOT_VALID, 0, 0, 0);
    t->report.payload = result.reason;
    t->report.payload_bytes = result.reason ? (uint32_t)strlen(result.reason) : 0;
    return false;
}

static bool run(trial *t, const opc_setting *setting) {
    const opc_buffers buffers = opc_lay_out(&t->memory, setting);
    const opc_ending ending = opc_platform_call(t->kernels, &t->params, &buffers);
    if (opc_find_stray_write(&t->memory, setting, &t->report) || !params_are_intact(t)) return false;
    if (ending.how == OPC_BAD_ADDRESS && opc_find_guard(&t->memory, ending.address, &t->report)) return false;
    if (ending.how != OPC_RETURNED) return conclude(t, OPC_CRASHED, 0, 0, 0);
    return !ending.code || conclude(t, OPC_FAILED, 0, ending.code, 0);
}

/* Each opc_run has an opc_plan of its own, in case the two share state. */
static bool run_again(trial *t, const opc_setting *setting) {
    uint32_t scratch_bytes;
    return plan(t, &scratch_bytes) ? run(t, setting) : conclude(t, OPC_UNSTABLE, 0, 0, 0);
}

static bool output_is_the_same(const trial *t) {
    const opc_buffer *output = &t->memory.buffers[0];
    return !memcmp(output->data, t->memory.first_output, output->bytes);
}

static void answer(trial *t) {
    conclude(t, OPC_ANSWERED, 0, 0, 0);
    t->report.payload = t->memory.first_output;
    t->report.payload_bytes = (uint32_t)t->memory.buffers[0].bytes;
}

static bool kept_both_fills(const unsigned char *first, const unsigned char *second, size_t bytes) {
    while (bytes && first[bytes - 1] == FIRST.output && second[bytes - 1] == SECOND.output) bytes--;
    return !bytes;
}

/* Report the elements that this outcome describes. True if there are any. */
static bool count_elements(trial *t, opc_outcome outcome) {
    const opc_buffer *output = &t->memory.buffers[0];
    const size_t step = output->element_bytes;
    conclude(t, outcome, OPC_BUFFER_OUTPUT, 0, 0);
    for (size_t at = 0; at < output->bytes; at += step) {
        const unsigned char *first = t->memory.first_output + at, *second = output->data + at;
        if (outcome == OPC_UNWRITTEN ? kept_both_fills(first, second, step) : memcmp(first, second, step) != 0) {
            if (!t->report.count++) t->report.offset = (int32_t)at;
        }
    }
    return t->report.count > 0;
}

/* Go from the first setting to the second, one change at a time, until the output changes. */
static void explain_difference(trial *t) {
    opc_setting s = FIRST;
    s.at_end = true;
    if (!run_again(t, &s) || count_elements(t, OPC_UNSTABLE)) return;
    s.output = SECOND.output;
    if (!run_again(t, &s) || count_elements(t, OPC_UNWRITTEN) || count_elements(t, OPC_OLD_OUTPUT)) return;
    s.scratch = SECOND.scratch;
    if (!run_again(t, &s) || count_elements(t, OPC_OLD_SCRATCH)) return;
    s.surroundings = SECOND.surroundings;
    if (!run_again(t, &s) || count_elements(t, OPC_SURROUNDINGS)) return;
    conclude(t, OPC_UNSTABLE, 0, 0, 0);
}

/* An input can end right at its guard only if it gives up the alignment that kernels are promised. So such a run
 * may confirm the output or catch a read past an input, and whatever else goes wrong in it proves nothing. */
static bool settled_at_alignment(trial *t, size_t alignment) {
    opc_setting s = SECOND;
    s.alignment = alignment;
    if (!run_again(t, &s)) {
        return t->report.outcome == OPC_TOUCHED && t->report.buffer >= OPC_BUFFER_INPUTS && t->report.offset >= 0;
    }
    answer(t);
    return output_is_the_same(t);
}

static void examine(trial *t) {
    uint32_t scratch_bytes;
    if (!plan(t, &scratch_bytes)) return;
    if (scratch_bytes > MOST_SCRATCH_BYTES || !opc_reserve(&t->memory, t->record, scratch_bytes)) {
        conclude(t, OPC_NO_ROOM, 0, 0, scratch_bytes);
        return;
    }
    if (!run(t, &FIRST)) return;
    memcpy(t->memory.first_output, t->memory.buffers[0].data, t->memory.buffers[0].bytes);
    if (settled_at_alignment(t, 1) || settled_at_alignment(t, OPC_ALIGNMENT) || !run_again(t, &SECOND)) return;
    if (output_is_the_same(t)) answer(t);
    else explain_difference(t);
}

opc_report opc_run_record(const opc_kernels *kernels, const opc_record *record) {
    static trial t; /* too large for a small board's stack */
    t.kernels = kernels;
    t.record = record;
    examine(&t);
    if (t.report.outcome == OPC_CRASHED) opc_platform_crash();
    return t.report;
}
