/* A correct kernel gives one output whatever its memory held before and wherever its buffers lie. So each case runs
 * twice, with all of that changed. Only if something is wrong does it run again, to find all that is. */
#include <string.h>

#include "buffers.h"

#define MOST_SCRATCH_BYTES (1ul << 30)
#define MOST_MISUSES 16
#define SPARE_BYTES 1024 /* on each side of a buffer, so that a kernel that strays still gives its output */

/* As integers and as floats, each pair of fills is far apart. One is 0, which careless kernels expect of scratch. */
static const opc_setting FIRST = {false, OPC_ALL_BUFFERS, OPC_ROOM_ALIGNMENT, 0xA5, 0x00, 0xC3};
static const opc_setting SECOND = {true, OPC_ALL_BUFFERS, OPC_ROOM_ALIGNMENT, 0x5A, 0x7B, 0x4C};

typedef struct {
    const opc_kernels *kernels;
    const opc_record *record;
    opc_params params; /* the kernels' copy */
    uint32_t scratch_bytes;
    opc_memory memory;
    opc_report report;
    opc_misuse misuses[MOST_MISUSES];
    uint32_t misuse_count;
    opc_backtrace backtrace; /* of the first misuse */
} trial;

static bool conclude(trial *t, opc_outcome outcome, int32_t offset, uint32_t count) {
    const opc_report report = {outcome, 0, offset, count, 0, NULL};
    t->report = report;
    return false;
}

/* Keep one misuse of each kind for each side of a buffer, with its greatest count. */
static void note(trial *t, opc_misuse found) {
    for (opc_misuse *known = t->misuses; known < t->misuses + t->misuse_count; known++) {
        if (known->outcome == found.outcome && known->buffer == found.buffer && (known->offset ^ found.offset) >= 0) {
            if (found.count > known->count) known->count = found.count;
            return;
        }
    }
    if (t->misuse_count < MOST_MISUSES) t->misuses[t->misuse_count++] = found;
}

static void note_outcome(trial *t, uint32_t outcome) { note(t, (opc_misuse){outcome, 0, 0, 0}); }

static bool decline(trial *t, opc_outcome outcome, const char *reason) {
    conclude(t, outcome, 0, 0);
    t->report.payload = reason;
    t->report.payload_bytes = reason ? (uint32_t)strlen(reason) : 0;
    return false;
}

/* False, with a report, if the kernels decline the case. */
static bool plan(trial *t, uint32_t *scratch_bytes) {
    opc_unpack_params(t->record, &t->params);
    const opc_result result = t->kernels->plan(&t->params);
    *scratch_bytes = result.scratch_bytes;
    if (result.status == OPC_OK) return true;
    return decline(t, result.status == OPC_UNSUPPORTED ? OPC_NOT_SUPPORTED : OPC_NOT_VALID, result.reason);
}

/* Call opc_run and note its misuses of memory. True if it gave an output.
 *
 * An input can end right at its guard only if it gives up the alignment that kernels are promised. So such a run may
 * catch a read past an input, and whatever else goes wrong in it proves nothing. */
static bool run(trial *t, const opc_setting *setting) {
    const bool aligned = setting->alignment == OPC_ROOM_ALIGNMENT;
    const char *declined = NULL;
    opc_buffers buffers = opc_lay_out(&t->memory, setting);
    buffers.declined = &declined;
    const opc_ending ending = opc_platform_call(t->kernels, &t->params, &buffers);
    const int places = OPC_SIDES * t->memory.count;
    opc_misuse found;
    conclude(t, OPC_MISUSED, 0, 0);
    for (int i = 0; i <= places; i++) {
        if (i < places ? opc_find_stray_write(&t->memory, setting, i, &found)
                       : opc_find_changed_params(t->record, &t->params, &found)) {
            if (!aligned) return false;
            note(t, found);
        }
    }
    if (ending.how == OPC_BAD_ADDRESS && opc_find_guard(&t->memory, ending.address, &found)) {
        const bool is_input = !opc_is_output(found.buffer) && found.buffer != OPC_BUFFER_SCRATCH;
        if (!aligned && !(is_input && found.offset >= 0)) return false;
        if (!t->misuse_count) t->backtrace = opc_platform_backtrace();
        note(t, found);
        return false;
    }
    if (ending.how != OPC_RETURNED) return conclude(t, OPC_CRASHED, 0, 0);
    if (ending.code && declined) return decline(t, OPC_NOT_SUPPORTED, declined);
    return !ending.code || conclude(t, OPC_FAILED, ending.code, 0);
}

/* Each opc_run has an opc_plan of its own, in case the two share state. */
static bool run_again(trial *t, const opc_setting *setting) {
    uint32_t scratch_bytes;
    if (plan(t, &scratch_bytes)) {
        if (run(t, setting)) return true;
        if (t->report.outcome != OPC_NOT_SUPPORTED || setting->alignment != OPC_ROOM_ALIGNMENT) return false;
    }
    note_outcome(t, OPC_UNSTABLE);
    return conclude(t, OPC_MISUSED, 0, 0);
}

static void keep_outputs(trial *t) {
    unsigned char *copy = t->memory.first_output;
    for (const opc_buffer *y = t->memory.buffers; y < t->memory.buffers + t->memory.output_count; y++) {
        memcpy(copy, y->data, y->bytes);
        copy += y->bytes;
    }
}

static bool outputs_are_as_kept(const trial *t) {
    const unsigned char *copy = t->memory.first_output;
    for (const opc_buffer *y = t->memory.buffers; y < t->memory.buffers + t->memory.output_count; y++) {
        if (memcmp(copy, y->data, y->bytes)) return false;
        copy += y->bytes;
    }
    return true;
}

/* Move the inputs up to their guards, in two steps, as a kernel may take another path at each alignment. */
static void look_for_reads_past_inputs(trial *t, opc_setting s) {
    static const size_t alignments[] = {OPC_ALIGNMENT, 1};
    const size_t steps = t->record->alignment == OPC_ALWAYS_ALIGNED ? 1 : 2;
    for (size_t i = 0; i < steps; i++) {
        const opc_setting before = s;
        s.alignment = alignments[i];
        if (opc_places_differ(&t->memory, &before, &s)) run_again(t, &s);
    }
}

/* Ends with a report. If that is OPC_MISUSED, or if a misuse is noted, there is more to find out. */
static void examine(trial *t) {
    if (!plan(t, &t->scratch_bytes)) return;
    if (t->scratch_bytes > MOST_SCRATCH_BYTES || !opc_reserve(&t->memory, t->record, t->scratch_bytes, 0, 0)) {
        conclude(t, OPC_NO_ROOM, 0, t->scratch_bytes);
        return;
    }
    if (!run(t, &FIRST) || t->misuse_count) return;
    keep_outputs(t);
    if (!run_again(t, &SECOND) || t->misuse_count) return;
    const bool is_stable = outputs_are_as_kept(t);
    look_for_reads_past_inputs(t, SECOND);
    conclude(t, is_stable ? OPC_ANSWERED : OPC_MISUSED, 0, 0);
    t->report.payload = t->memory.first_output;
    t->report.payload_bytes = (uint32_t)t->memory.output_bytes;
}

static bool kept_both_fills(const unsigned char *first, const unsigned char *second, size_t bytes) {
    while (bytes && first[bytes - 1] == FIRST.output && second[bytes - 1] == SECOND.output) bytes--;
    return !bytes;
}

/* Note the elements of an output that differ from its copy as this outcome describes. True if there are any. */
static bool note_elements_of(trial *t, const opc_buffer *output, const unsigned char *copy, opc_outcome outcome) {
    const size_t step = output->element_bytes;
    opc_misuse found = {outcome, output->number, 0, 0};
    for (size_t at = 0; at < output->bytes; at += step) {
        const unsigned char *first = copy + at, *second = output->data + at;
        if (memcmp(first, second, step) && kept_both_fills(first, second, step) == (outcome == OPC_UNWRITTEN)) {
            if (!found.count++) found.offset = (int32_t)at;
        }
    }
    if (found.count) note(t, found);
    return found.count > 0;
}

static bool note_elements(trial *t, opc_outcome outcome) {
    const unsigned char *copy = t->memory.first_output;
    bool any = false;
    for (const opc_buffer *y = t->memory.buffers; y < t->memory.buffers + t->memory.output_count; y++) {
        any |= note_elements_of(t, y, copy, outcome);
        copy += y->bytes;
    }
    return any;
}

/* As run_again, but a crash or an error code is noted beside the misuses. */
static bool run_to_the_end(trial *t, const opc_setting *setting) {
    if (run_again(t, setting)) return true;
    if (t->report.outcome != OPC_MISUSED) note_outcome(t, t->report.outcome);
    return false;
}

/* Far from all guards, change one thing at a time. True if that leaves an output that can be judged. */
static bool find_dependencies(trial *t) {
    opc_setting base = FIRST;
    base.guarded = OPC_NO_BUFFER;
    opc_setting moved = base, old_output = base, old_scratch = base, surroundings = base;
    moved.at_end = true;
    old_output.output = SECOND.output;
    old_scratch.scratch = SECOND.scratch;
    surroundings.surroundings = SECOND.surroundings;
    if (!run_to_the_end(t, &base)) return false;
    keep_outputs(t);
    if (!run_to_the_end(t, &moved) || note_elements(t, OPC_UNSTABLE)) return false;
    if (run_to_the_end(t, &old_output)) {
        note_elements(t, OPC_UNWRITTEN);
        note_elements(t, OPC_OLD_OUTPUT);
    }
    if (run_to_the_end(t, &old_scratch)) note_elements(t, OPC_OLD_SCRATCH);
    if (run_to_the_end(t, &surroundings)) note_elements(t, OPC_SURROUNDINGS);
    return true;
}

/* A guard ends the call, and would hide the next. So each buffer in turn lies at its guards alone. */
static void try_each_guard(trial *t) {
    for (int i = 0; i < t->memory.count; i++) {
        opc_setting s = FIRST;
        s.guarded = i;
        run_again(t, &s);
        s.at_end = true;
        run_again(t, &s);
        look_for_reads_past_inputs(t, s);
    }
}

/* Move the buffer until the byte that was changed starts or ends a part that can be watched, and run again.
 * True if a store then faulted in that part. */
static bool catch_store(trial *t, const opc_misuse *stray, bool aligned) {
    opc_memory *m = &t->memory;
    const size_t part = opc_platform_watch_bytes();
    opc_setting s = FIRST;
    uint32_t scratch_bytes;
    s.guarded = OPC_NO_BUFFER;
    const size_t spare = 2 * part + 8 * SPARE_BYTES; /* for the move, the part and any slack */
    if (!plan(t, &scratch_bytes) || !opc_reserve(m, t->record, scratch_bytes, spare, 0)) return false;
    opc_buffer *b = m->buffers;
    while (b < m->buffers + m->count && b->number != stray->buffer) b++;
    if (b == m->buffers + m->count) return false;
    opc_lay_out(m, &s);
    uintptr_t start = (uintptr_t)(b->data + stray->offset) / part * part;
    if (!b->values) { /* no store to an input is right, so only other buffers must lie clear of the part */
        const size_t distance = stray->offset < 0 ? (size_t)-(stray->offset + 1) : (size_t)stray->offset;
        const size_t step = aligned ? OPC_ALIGNMENT : b->number == OPC_BUFFER_SCRATCH ? 1 : b->element_bytes;
        size_t edge = distance / step * step;
        if (stray->offset >= 0 && edge < b->bytes) edge += step;
        const uintptr_t border = (uintptr_t)(stray->offset < 0 ? b->data - edge : b->data + edge);
        b->shift = (part - border % part) % part;
        start = border + b->shift - (stray->offset < 0 ? part : 0);
    }
    const opc_buffers buffers = opc_lay_out(m, &s);
    opc_platform_watch((void *)start);
    const opc_ending ending = opc_platform_call(t->kernels, &t->params, &buffers);
    opc_platform_watch(NULL);
    return ending.how == OPC_BAD_ADDRESS && ending.address - start < part;
}

/* A changed byte does not tell which instruction changed it, so try for a fault. A vector store may need alignment. */
static void locate(trial *t, const opc_misuse *stray) {
    if (stray->outcome != OPC_WROTE || !opc_platform_watch_bytes()) return;
    const bool may_move = t->record->alignment != OPC_ALWAYS_ALIGNED;
    if ((may_move && catch_store(t, stray, false)) || catch_store(t, stray, true)) {
        t->backtrace = opc_platform_backtrace();
    }
}

/* Report every misuse and the output, so that an excuse for one fault covers no other. */
static void investigate(trial *t) {
    opc_memory *m = &t->memory;
    const bool fits = opc_reserve(m, t->record, t->scratch_bytes, SPARE_BYTES, sizeof t->misuses) ||
                      opc_reserve(m, t->record, t->scratch_bytes, 0, sizeof t->misuses);
    const bool has_output = fits && find_dependencies(t);
    if (fits) try_each_guard(t);
    if (!t->misuse_count) note_outcome(t, OPC_UNSTABLE);
    conclude(t, OPC_MISUSED, 0, t->misuse_count);
    t->report.payload = t->misuses;
    t->report.payload_bytes = t->misuse_count * (uint32_t)sizeof *t->misuses;
    if (!has_output) return;
    memcpy(m->first_output + m->output_bytes, t->misuses, t->report.payload_bytes);
    t->report.payload = m->first_output;
    t->report.payload_bytes += (uint32_t)m->output_bytes;
}

opc_report opc_run_record(const opc_kernels *kernels, const opc_record *record) {
    static trial t; /* too large for a small board's stack */
    t.kernels = kernels;
    t.record = record;
    t.misuse_count = 0;
    t.backtrace.count = 0;
    examine(&t);
    if (t.misuse_count) locate(&t, &t.misuses[0]);
    if (t.misuse_count || t.report.outcome == OPC_MISUSED) investigate(&t);
    if (t.report.outcome == OPC_CRASHED) opc_platform_crash();
    if (t.backtrace.count) opc_platform_print(&t.backtrace);
    return t.report;
}
