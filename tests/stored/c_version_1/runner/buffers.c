#include "buffers.h"

#include <string.h>

#define WATCHED_BYTES 192 /* on each side of a buffer, besides slack: enough to span a margin and its alignment */

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

static void add(opc_memory *m, uint32_t number, size_t bytes, size_t element_bytes, const unsigned char *values) {
    const size_t margin = values ? 0 : opc_platform_margin;
    /* Kernels that read past an input do so past their scratch memory too. */
    const size_t slack = values || margin ? m->record->slack : 0;
    const opc_buffer buffer = {number, bytes, element_bytes, values, margin, margin + slack, {NULL, NULL, 0}, NULL};
    m->buffers[m->count++] = buffer;
}

/* In the order of who needs a guard most, since an MPU has few. */
static void list_buffers(opc_memory *m, size_t scratch_bytes) {
    const opc_params *p = &m->record->params;
    const size_t table_bytes = 4 * (size_t)p->table_length;
    const unsigned char *tables = (const unsigned char *)(m->record + 1), *values = tables + 4 * table_bytes;
    add(m, OPC_BUFFER_OUTPUT, opc_bytes(&p->output), opc_element_bytes(p->output.dtype), NULL);
    /* Scratch memory has no type, so it stays aligned for any. */
    if (scratch_bytes) add(m, OPC_BUFFER_SCRATCH, scratch_bytes, OPC_ALIGNMENT, NULL);
    for (int32_t i = 0; i < p->input_count; i++) {
        const opc_tensor *x = &p->inputs[i];
        add(m, OPC_BUFFER_INPUTS + (uint32_t)i, opc_bytes(x), opc_element_bytes(x->dtype), values);
        values += opc_bytes(x);
    }
    for (uint32_t i = 0; table_bytes && i < 4; i++) {
        add(m, OPC_BUFFER_TABLES + i, table_bytes, 4, tables + i * table_bytes);
    }
}

static size_t skew(const opc_memory *m, const opc_buffer *b) { return m->record->misalign ? b->element_bytes : 0; }

bool opc_reserve(opc_memory *m, const opc_record *record, size_t scratch_bytes) {
    size_t bytes[OPC_MAX_ROOMS];
    opc_room rooms[OPC_MAX_ROOMS];
    m->record = record;
    m->count = 0;
    list_buffers(m, scratch_bytes);
    for (int i = 0; i < m->count; i++) {
        const opc_buffer *b = &m->buffers[i];
        bytes[i] = b->before + skew(m, b) + b->bytes + b->after;
    }
    bytes[m->count] = m->buffers[0].bytes;
    if (!opc_platform_rooms(bytes, rooms, m->count + 1)) return false;
    for (int i = 0; i < m->count; i++) m->buffers[i].room = rooms[i];
    m->first_output = rooms[m->count].start;
    return true;
}

static unsigned char *place(const opc_memory *m, const opc_buffer *b, const opc_setting *s) {
    if (!s->at_end) return b->room.start + b->before + skew(m, b);
    const size_t wanted = b->values ? s->alignment : OPC_ROOM_ALIGNMENT;
    const size_t alignment = wanted < b->element_bytes ? b->element_bytes : wanted;
    unsigned char *last = b->room.end - b->after - b->bytes;
    return last - ((uintptr_t)last - skew(m, b)) % alignment;
}

static size_t watched_before(const opc_buffer *b) { return least((size_t)(b->data - b->room.start), WATCHED_BYTES); }

static size_t watched_after(const opc_memory *m, const opc_buffer *b) {
    return least((size_t)(b->room.end - b->data) - b->bytes, WATCHED_BYTES + m->record->slack);
}

opc_buffers opc_lay_out(opc_memory *m, const opc_setting *s) {
    void *data[OPC_BUFFER_PARAMS] = {NULL};
    for (int i = 0; i < m->count; i++) {
        opc_buffer *b = &m->buffers[i];
        data[b->number] = b->data = place(m, b, s);
        memset(b->data - watched_before(b), s->surroundings, watched_before(b));
        memset(b->data + b->bytes, s->surroundings, watched_after(m, b));
        if (b->values) memcpy(b->data, b->values, b->bytes);
        else memset(b->data, b->number == OPC_BUFFER_OUTPUT ? s->output : s->scratch, b->bytes);
    }
    opc_buffers buffers;
    for (int i = 0; i < OPC_MAX_INPUTS; i++) buffers.inputs[i] = data[OPC_BUFFER_INPUTS + i];
    buffers.output = data[OPC_BUFFER_OUTPUT];
    buffers.scratch = data[OPC_BUFFER_SCRATCH];
    buffers.multipliers = data[OPC_BUFFER_TABLES];
    buffers.shifts = data[OPC_BUFFER_TABLES + 1];
    buffers.weight_scales = data[OPC_BUFFER_TABLES + 2];
    buffers.weight_zero_points = data[OPC_BUFFER_TABLES + 3];
    return buffers;
}

static bool holds_only(const unsigned char *bytes, size_t count, unsigned char fill) {
    return !count || (bytes[0] == fill && !memcmp(bytes, bytes + 1, count - 1));
}

/* A changed byte: the first within the buffer, else the nearest after it, else the nearest before it. Or NULL. */
static const unsigned char *changed_byte(const opc_memory *m, const opc_buffer *b, unsigned char fill) {
    const unsigned char *byte = NULL;
    if (b->values && memcmp(b->data, b->values, b->bytes)) {
        for (byte = b->data; *byte == b->values[byte - b->data];) byte++;
    } else if (!holds_only(b->data + b->bytes, watched_after(m, b), fill)) {
        for (byte = b->data + b->bytes; *byte == fill;) byte++;
    } else if (!holds_only(b->data - watched_before(b), watched_before(b), fill)) {
        for (byte = b->data - 1; *byte == fill;) byte--;
    }
    return byte;
}

static bool blame(const opc_buffer *b, opc_outcome outcome, uintptr_t address, opc_report *report) {
    const opc_report found = {outcome, b->number, (int32_t)(address - (uintptr_t)b->data), 0, 0, NULL};
    *report = found;
    return true;
}

bool opc_find_stray_write(const opc_memory *m, const opc_setting *s, opc_report *report) {
    for (int i = 0; i < m->count; i++) {
        const unsigned char *byte = changed_byte(m, &m->buffers[i], s->surroundings);
        if (byte) return blame(&m->buffers[i], OPC_WROTE, (uintptr_t)byte, report);
    }
    return false;
}

bool opc_find_guard(const opc_memory *m, uintptr_t address, opc_report *report) {
    for (int i = 0; i < m->count; i++) {
        const opc_room *room = &m->buffers[i].room;
        if (address >= (uintptr_t)room->start - room->reach && address < (uintptr_t)room->end + room->reach) {
            return blame(&m->buffers[i], OPC_TOUCHED, address, report);
        }
    }
    return false;
}
