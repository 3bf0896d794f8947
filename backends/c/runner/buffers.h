/* One case's buffers: where they lie, what lies around them, and what a call did to them. */
#ifndef OPC_BUFFERS_H
#define OPC_BUFFERS_H

#include "runner.h"

typedef struct {
    uint32_t number; /* OPC_BUFFER_... */
    size_t bytes, element_bytes;
    const unsigned char *values; /* in the record; NULL for the outputs and the scratch memory */
    size_t slack;
    size_t before, after;        /* the least distances from the ends of the room */
    opc_room room;
    unsigned char *data;
    size_t shift; /* from its usual place */
} opc_buffer;

typedef struct {
    const opc_record *record;
    opc_buffer buffers[OPC_MAX_ROOMS]; /* the outputs first */
    int count, output_count;
    size_t output_bytes;         /* of all together */
    size_t spare;                /* bytes on each side of a buffer that does not lie at its guard */
    unsigned char *first_output; /* room for a copy of the outputs, one after another */
} opc_memory;

enum { OPC_ALL_BUFFERS = -1, OPC_NO_BUFFER = -2 };
enum { OPC_WITHIN, OPC_AFTER, OPC_BEFORE, OPC_SIDES };

/* How one call finds its memory. */
typedef struct {
    bool at_end;      /* buffers lie at the ends of their rooms, and not at the starts */
    int guarded;      /* the index of the one buffer that lies right at its guard, or all, or none */
    size_t alignment; /* of the inputs; never less than an element's */
    unsigned char output, scratch, surroundings;
} opc_setting;

static inline bool opc_is_output(uint32_t number) {
    return number == OPC_BUFFER_OUTPUT || (number >= OPC_BUFFER_MORE_OUTPUTS && number < OPC_BUFFER_MODEL);
}

void opc_unpack_params(const opc_record *record, opc_params *params);

/* With `report_bytes` more after the outputs' copy. False if the case does not fit. */
bool opc_reserve(opc_memory *memory, const opc_record *record, size_t scratch_bytes, size_t spare, size_t report_bytes);

bool opc_places_differ(const opc_memory *memory, const opc_setting *first, const opc_setting *second);

opc_buffers opc_lay_out(opc_memory *memory, const opc_setting *setting);

/* These return true if they find a misuse. `place` is a buffer's index times OPC_SIDES, plus a side. */
bool opc_find_changed_params(const opc_record *record, const opc_params *params, opc_misuse *found);
bool opc_find_stray_write(const opc_memory *memory, const opc_setting *setting, int place, opc_misuse *found);
bool opc_find_guard(const opc_memory *memory, uintptr_t address, opc_misuse *found);

#endif
