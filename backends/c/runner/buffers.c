#include "buffers.h"

#include <string.h>

#define WATCHED_BYTES 192 /* on each side of a buffer, besides slack: enough to span a margin and its alignment */

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

static const opc_entry *entries_of(const opc_record *record) { return (const opc_entry *)(record + 1); }

static const unsigned char *pieces_of(const opc_record *record) {
    return (const unsigned char *)(entries_of(record) + record->entry_count);
}

static const unsigned char *values_of(const opc_record *record) { return pieces_of(record) + record->piece_bytes; }

/* Read a piece's head, which may be unaligned, and return where its bytes start. */
static const unsigned char *read_piece(const unsigned char *at, opc_piece *piece) {
    memcpy(piece, at, sizeof *piece);
    return at + sizeof *piece;
}

void opc_unpack_params(const opc_record *record, opc_params *params) {
    opc_piece piece;
    memset(params, 0, sizeof *params);
    for (const unsigned char *at = pieces_of(record); at < values_of(record); at += piece.bytes) {
        at = read_piece(at, &piece);
        memcpy((unsigned char *)params + piece.offset, at, piece.bytes);
    }
}

static size_t slack_of(const opc_record *record, const opc_entry *entry) {
    uint32_t slack = record->slack;
    if (record->version >= 3) {
        const size_t from_end = (size_t)(entries_of(record) + record->entry_count - entry) * sizeof slack;
        memcpy(&slack, (const unsigned char *)record + record->bytes - from_end, sizeof slack);
    }
    return slack;
}

static void add(opc_memory *m, const opc_entry *entry, size_t slack, const unsigned char *values) {
    const size_t margin = values ? 0 : opc_platform_margin;
    const opc_buffer buffer = {
        .number = entry->number,
        .bytes = entry->bytes,
        .element_bytes = entry->element_bytes,
        .values = values,
        .slack = slack,
        .before = margin,
        /* Kernels that read past an input do so past their scratch memory too. */
        .after = margin + (values || margin ? slack : 0),
    };
    m->buffers[m->count++] = buffer;
}

/* In the order of who needs a guard most, since an MPU has few. */
static void list_buffers(opc_memory *m, size_t scratch_bytes) {
    const opc_entry *entry = entries_of(m->record), *end = entry + m->record->entry_count;
    const unsigned char *values = values_of(m->record);
    m->count = 0;
    m->output_bytes = 0;
    for (; entry < end && opc_is_output(entry->number); entry++) {
        add(m, entry, slack_of(m->record, entry), NULL);
        m->output_bytes += entry->bytes;
    }
    m->output_count = m->count;
    /* Scratch memory has no type, so it stays aligned for any. */
    const opc_entry scratch = {OPC_BUFFER_SCRATCH, (uint32_t)scratch_bytes, OPC_ALIGNMENT};
    if (scratch_bytes) add(m, &scratch, m->record->slack, NULL);
    for (; entry < end; entry++) {
        add(m, entry, slack_of(m->record, entry), values);
        values += entry->bytes;
    }
}

static size_t skew(const opc_memory *m, const opc_buffer *b) {
    return m->record->alignment == OPC_MISALIGNED ? b->element_bytes : 0;
}

bool opc_reserve(opc_memory *m, const opc_record *record, size_t scratch_bytes, size_t spare, size_t report_bytes) {
    static size_t bytes[OPC_MAX_ROOMS]; /* these two are too large for a small board's stack */
    static opc_room rooms[OPC_MAX_ROOMS];
    m->record = record;
    m->spare = spare;
    list_buffers(m, scratch_bytes);
    for (int i = 0; i < m->count; i++) {
        const opc_buffer *b = &m->buffers[i];
        bytes[i] = b->before + skew(m, b) + b->bytes + b->after + 2 * spare;
    }
    bytes[m->count] = m->output_bytes + report_bytes;
    if (!opc_platform_rooms(bytes, rooms, m->count + 1)) return false;
    for (int i = 0; i < m->count; i++) m->buffers[i].room = rooms[i];
    m->first_output = rooms[m->count].start;
    return true;
}

static unsigned char *place(const opc_memory *m, const opc_buffer *b, const opc_setting *s) {
    const size_t spare = s->guarded == OPC_ALL_BUFFERS || s->guarded == b - m->buffers ? 0 : m->spare;
    if (!s->at_end) return b->room.start + spare + b->before + skew(m, b) + b->shift;
    const size_t wanted = b->values ? s->alignment : OPC_ROOM_ALIGNMENT;
    const size_t alignment = wanted < b->element_bytes ? b->element_bytes : wanted;
    unsigned char *last = b->room.end - spare - b->after - b->bytes;
    return last - ((uintptr_t)last - skew(m, b)) % alignment;
}

bool opc_places_differ(const opc_memory *m, const opc_setting *first, const opc_setting *second) {
    for (const opc_buffer *b = m->buffers; b < m->buffers + m->count; b++) {
        if (place(m, b, first) != place(m, b, second)) return true;
    }
    return false;
}

static size_t watched_before(const opc_memory *m, const opc_buffer *b) {
    return least((size_t)(b->data - b->room.start), WATCHED_BYTES + m->spare);
}

static size_t watched_after(const opc_memory *m, const opc_buffer *b) {
    return least((size_t)(b->room.end - b->data) - b->bytes, WATCHED_BYTES + m->spare + b->slack);
}

static void point_to(opc_buffers *buffers, uint32_t number, void *data) {
    if (number == OPC_BUFFER_MODEL) buffers->model = data;
    else if (number >= OPC_BUFFER_MORE_OUTPUTS) buffers->outputs[number - OPC_BUFFER_MORE_OUTPUTS + 1] = data;
    else if (number >= OPC_BUFFER_MORE_INPUTS) buffers->more_inputs[number - OPC_BUFFER_MORE_INPUTS] = data;
    else if (number == OPC_BUFFER_ZERO_POINTS) buffers->zero_points = data;
    else if (number == OPC_BUFFER_SCALES) buffers->scales = data;
    else if (number == OPC_BUFFER_TABLES + 3) buffers->weight_zero_points = data;
    else if (number == OPC_BUFFER_TABLES + 2) buffers->weight_scales = data;
    else if (number == OPC_BUFFER_TABLES + 1) buffers->shifts = data;
    else if (number == OPC_BUFFER_TABLES) buffers->multipliers = data;
    else if (number >= OPC_BUFFER_INPUTS) buffers->inputs[number - OPC_BUFFER_INPUTS] = data;
    else if (number == OPC_BUFFER_SCRATCH) buffers->scratch = data;
    else buffers->output = buffers->outputs[0] = data;
}

opc_buffers opc_lay_out(opc_memory *m, const opc_setting *s) {
    opc_buffers buffers = {.output = NULL};
    for (int i = 0; i < m->count; i++) {
        opc_buffer *b = &m->buffers[i];
        b->data = place(m, b, s);
        point_to(&buffers, b->number, b->data);
        memset(b->data - watched_before(m, b), s->surroundings, watched_before(m, b));
        memset(b->data + b->bytes, s->surroundings, watched_after(m, b));
        if (b->values) memcpy(b->data, b->values, b->bytes);
        else memset(b->data, opc_is_output(b->number) ? s->output : s->scratch, b->bytes);
    }
    return buffers;
}

static bool holds_only(const unsigned char *bytes, size_t count, unsigned char fill) {
    return !count || (bytes[0] == fill && !memcmp(bytes, bytes + 1, count - 1));
}

/* The index of the first byte that is not 0, or else `count`. */
static size_t zeros_at(const unsigned char *bytes, size_t count) {
    if (holds_only(bytes, count, 0)) return count;
    size_t i = 0;
    while (!bytes[i]) i++;
    return i;
}

/* The offset of the first byte that is not as the record has it, or else the size of the params. */
static size_t first_change(const opc_record *record, const unsigned char *params) {
    size_t offset = 0;
    opc_piece piece;
    for (const unsigned char *at = pieces_of(record); at < values_of(record);) {
        at = read_piece(at, &piece);
        offset += zeros_at(params + offset, piece.offset - offset);
        if (offset < piece.offset) return offset;
        for (const unsigned char *end = at + piece.bytes; at < end; at++, offset++) {
            if (params[offset] != *at) return offset;
        }
    }
    return offset + zeros_at(params + offset, sizeof(opc_params) - offset);
}

bool opc_find_changed_params(const opc_record *record, const opc_params *params, opc_misuse *found) {
    const size_t offset = first_change(record, (const unsigned char *)params);
    *found = (opc_misuse){OPC_WROTE, OPC_BUFFER_PARAMS, (int32_t)offset, 0};
    return offset < sizeof *params;
}

static bool blame(const opc_buffer *b, opc_outcome outcome, uintptr_t address, size_t count, opc_misuse *found) {
    *found = (opc_misuse){outcome, b->number, (int32_t)(address - (uintptr_t)b->data), (uint32_t)count};
    return true;
}

static bool find_changed_value(const opc_buffer *b, opc_misuse *found) {
    if (!b->values || !memcmp(b->data, b->values, b->bytes)) return false;
    size_t i = 0;
    while (b->data[i] == b->values[i]) i++;
    return blame(b, OPC_WROTE, (uintptr_t)(b->data + i), 0, found);
}

/* Beside a buffer it blames the nearest changed byte, and counts to the farthest. */
bool opc_find_stray_write(const opc_memory *m, const opc_setting *s, int place, opc_misuse *found) {
    const opc_buffer *b = &m->buffers[place / OPC_SIDES];
    if (place % OPC_SIDES == OPC_WITHIN) return find_changed_value(b, found);
    const bool after = place % OPC_SIDES == OPC_AFTER;
    const ptrdiff_t count = (ptrdiff_t)(after ? watched_after(m, b) : watched_before(m, b)), step = after ? 1 : -1;
    if (holds_only(after ? b->data + b->bytes : b->data - count, (size_t)count, s->surroundings)) return false;
    const unsigned char *edge = after ? b->data + b->bytes : b->data - 1;
    ptrdiff_t nearest = 0, farthest = count - 1;
    while (edge[nearest * step] == s->surroundings) nearest++;
    while (edge[farthest * step] == s->surroundings) farthest--;
    return blame(b, OPC_WROTE, (uintptr_t)(edge + nearest * step), (size_t)farthest + 1, found);
}

bool opc_find_guard(const opc_memory *m, uintptr_t address, opc_misuse *found) {
    for (int i = 0; i < m->count; i++) {
        const opc_room *room = &m->buffers[i].room;
        if (address >= (uintptr_t)room->start - room->reach && address < (uintptr_t)room->end + room->reach) {
            return blame(&m->buffers[i], OPC_TOUCHED, address, 0, found);
        }
    }
    return false;
}
