/* One case's buffers: where they lie, what lies around them, and what a call did to them. */
#ifndef OPC_BUFFERS_H
#define OPC_BUFFERS_H

#include "runner.h"

typedef struct {
    uint32_t number; /* OPC_BUFFER_... */
    size_t bytes, element_bytes;
    const unsigned char *values; /* in the record; NULL for the output and the scratch memory */
    size_t before, after;        /* the least distances from the ends of the room */
    opc_room room;
    unsigned char *data;
} opc_buffer;

typedef struct {
    const opc_record *record;
    opc_buffer buffers[OPC_MAX_ROOMS]; /* the output first */
    int count;
    unsigned char *first_output; /* room for a copy */
} opc_memory;

/* How one call finds its memory. */
typedef struct {
    bool at_end;      /* buffers lie at the ends of their rooms, and not at the starts */
    size_t alignment; /* of the inputs; never less than an element's */
    unsigned char output, scratch, surroundings;
} opc_setting;

/* False if the case does not fit. */
bool opc_reserve(opc_memory *memory, const opc_record *record, size_t scratch_bytes);

opc_buffers opc_lay_out(opc_memory *memory, const opc_setting *setting);

/* These two fill in the report and return true if they find a fault. */
bool opc_find_stray_write(const opc_memory *memory, const opc_setting *setting, opc_report *report);
bool opc_find_guard(const opc_memory *memory, uintptr_t address, opc_report *report);

#endif
