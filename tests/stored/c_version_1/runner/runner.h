/* The runner takes one case's record, calls the kernels on guarded buffers, and reports an output or a verdict.
 * It is the same on every target. docs/targets.md describes the bytes; formats/c/record.py writes and reads them. */
#ifndef OPC_RUNNER_H
#define OPC_RUNNER_H

#include <stdbool.h>

#include "opconform.h"

#define OPC_RECORD_VERSION 1

/* After it come the four tables, then the inputs, with no padding. */
typedef struct {
    uint32_t version;
    uint32_t bytes; /* of the whole record */
    uint32_t slack; /* bytes that kernels may read past an input */
    uint32_t misalign;
    opc_params params;
} opc_record;

/* Buffers, by the numbers that a report gives them. */
enum {
    OPC_BUFFER_OUTPUT,
    OPC_BUFFER_SCRATCH,
    OPC_BUFFER_INPUTS,
    OPC_BUFFER_TABLES = OPC_BUFFER_INPUTS + OPC_MAX_INPUTS, /* multipliers, shifts, scales, zero points */
    OPC_BUFFER_PARAMS = OPC_BUFFER_TABLES + 4
};

typedef enum {
    OPC_READY,         /* `count` is the memory for a case */
    OPC_CRASHED,       /* the payload says how */
    OPC_ANSWERED,      /* the payload is the output */
    OPC_NOT_SUPPORTED, /* the payload is opc_plan's reason */
    OPC_NOT_VALID,     /* likewise */
    OPC_FAILED,        /* `offset` is what opc_run returned */
    OPC_NO_ROOM,       /* `count` is the scratch memory that opc_plan asked for */
    OPC_WROTE,         /* at `offset` from the start of `buffer`, where it must not */
    OPC_TOUCHED,       /* a guard, at `offset` from the start of `buffer` */
    OPC_UNWRITTEN,     /* `count` elements of the output, the first at `offset` */
    OPC_OLD_OUTPUT,    /* from here on: what `count` elements depend on, the first at `offset` */
    OPC_OLD_SCRATCH,
    OPC_SURROUNDINGS,
    OPC_UNSTABLE
} opc_outcome;

typedef struct {
    uint32_t outcome;
    uint32_t buffer;
    int32_t offset; /* in bytes */
    uint32_t count;
    uint32_t payload_bytes;
    const void *payload; /* valid until the next case */
} opc_report;

typedef struct {
    opc_result (*plan)(const opc_params *);
    int (*run)(const opc_params *, const opc_buffers *);
} opc_kernels;

opc_report opc_run_record(const opc_kernels *kernels, const opc_record *record);

/* Say that the runner is ready, then answer records until the batch ends. */
void opc_serve_records(size_t memory);

/* What each platform provides: posix.c, or else arena.c with unguarded.c or a processor's own guards. */

#define OPC_MAX_ROOMS (OPC_BUFFER_PARAMS + 1)
#define OPC_ROOM_ALIGNMENT 64

/* Memory for one buffer. Where the platform can, it traps any access within `reach` bytes of either end. */
typedef struct {
    unsigned char *start, *end;
    size_t reach;
} opc_room;

typedef struct {
    enum { OPC_RETURNED, OPC_BAD_ADDRESS, OPC_OTHER_FAULT } how;
    int code;          /* of opc_run, if it returned */
    uintptr_t address; /* if that was bad */
} opc_ending;

/* Bytes to keep between a written buffer and the ends of its room: none where a sanitizer watches those ends. */
extern const size_t opc_platform_margin;

/* Memory for the next record, or NULL. */
void *opc_platform_record(size_t bytes);

/* Aligned rooms of at least these sizes, in place of the last case's. False if they do not fit. */
bool opc_platform_rooms(const size_t *bytes, opc_room *rooms, int count);

/* Call opc_run, and come back even if it faults. */
opc_ending opc_platform_call(const opc_kernels *kernels, const opc_params *params, const opc_buffers *buffers);

/* End as the fault that the last call met would have ended the program. */
void opc_platform_crash(void);

/* For arena.c: the size and alignment of a guard, or 0; and moving one guard, or lifting it with NULL. */
extern const size_t opc_guard_bytes;
void opc_move_guard(int index, const void *start);

#endif
