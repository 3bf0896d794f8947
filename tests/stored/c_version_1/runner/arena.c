/* Memory without an operating system: one block, with guarded rooms from its bottom and the record at its top. */
#include "opconform_board.h"
#include "runner.h"

const size_t opc_platform_margin = OPC_ROOM_ALIGNMENT;

static unsigned char *bottom, *top, *record, *rooms_end;

static size_t round_up(size_t n, size_t step) { return (n + step - 1) / step * step; }

static size_t granule(void) { return opc_guard_bytes ? opc_guard_bytes : OPC_ROOM_ALIGNMENT; }

static void lift_guards(int first) {
    for (int i = first; i <= OPC_MAX_ROOMS; i++) opc_move_guard(i, NULL);
}

void opc_serve(void *memory, size_t bytes) {
    const size_t skipped = round_up((uintptr_t)memory, granule()) - (uintptr_t)memory;
    const size_t usable = bytes > skipped ? (bytes - skipped) / 8 * 8 : 0;
    bottom = rooms_end = (unsigned char *)memory + skipped;
    top = bottom + usable;
    opc_serve_records(usable);
}

void *opc_platform_record(size_t bytes) {
    if (bytes > (size_t)(top - bottom)) return NULL;
    record = top - round_up(bytes, 8);
    if (record < rooms_end) lift_guards(0);
    return record;
}

bool opc_platform_rooms(const size_t *bytes, opc_room *rooms, int count) {
    size_t used = 0;
    for (int i = 0; i < count; i++) {
        const size_t start = used + opc_guard_bytes;
        used = start + round_up(bytes[i], granule());
        if (used < start || used > (size_t)(record - bottom)) return false;
        const opc_room room = {bottom + start, bottom + used, opc_guard_bytes / 2}; /* neighbours share a guard */
        rooms[i] = room;
    }
    for (int i = 0; i < count; i++) opc_move_guard(i, rooms[i].start - opc_guard_bytes);
    lift_guards(count);
    rooms_end = bottom + used;
    return true;
}
