/* The runner takes one case's record, calls the kernels on guarded buffers, and reports an output or a verdict.
 * It is the same on every target. docs/guides/targets.md describes the bytes; formats/c/record.py writes and reads them. */
#ifndef OPC_RUNNER_H
#define OPC_RUNNER_H

#include <stdbool.h>

#include "opconform.h"

#define OPC_OLDEST_RECORD_VERSION 2
#define OPC_RECORD_VERSION 3
#define OPC_REPORT_VERSION 4

/* After it come, with no padding: the entries, the pieces, and the values of each entry that is no output.
 * From version 3 it ends with each entry's own slack. */
typedef struct {
    uint32_t version;
    uint32_t bytes;     /* of the whole record */
    uint32_t slack;     /* bytes that kernels may read past an input */
    uint32_t alignment; /* OPC_MOSTLY_ALIGNED or one of its neighbours */
    uint32_t entry_count;
    uint32_t piece_bytes; /* of all pieces, with their heads */
} opc_record;

/* One of the case's buffers. The outputs come first. */
typedef struct {
    uint32_t number; /* OPC_BUFFER_... */
    uint32_t bytes, element_bytes;
} opc_entry;

/* The head of a piece of opc_params, whose bytes follow it. Pieces are in order, and all between them is 0. */
typedef struct {
    uint16_t offset, bytes;
} opc_piece;

enum { OPC_MOSTLY_ALIGNED, OPC_MISALIGNED, OPC_ALWAYS_ALIGNED };

/* Buffers, by the numbers that a report gives them. */
enum {
    OPC_BUFFER_OUTPUT,
    OPC_BUFFER_SCRATCH,
    OPC_BUFFER_INPUTS,
    OPC_BUFFER_TABLES = OPC_BUFFER_INPUTS + OPC_MAX_INPUTS, /* multipliers, shifts, scales, zero points */
    OPC_BUFFER_PARAMS = OPC_BUFFER_TABLES + 4,
    OPC_BUFFER_SCALES,
    OPC_BUFFER_ZERO_POINTS,
    OPC_BUFFER_MORE_INPUTS,
    OPC_BUFFER_MORE_OUTPUTS = OPC_BUFFER_MORE_INPUTS + OPC_MAX_MORE_INPUTS, /* from outputs[1] on */
    OPC_BUFFER_MODEL = OPC_BUFFER_MORE_OUTPUTS + OPC_MAX_OUTPUTS - 1,
    OPC_BUFFER_COUNT
};

typedef enum {
    OPC_READY,         /* `count` is the memory for a case, and `offset` the reports' version */
    OPC_CRASHED,       /* the payload says how */
    OPC_ANSWERED,      /* the payload is the outputs, one after another */
    OPC_NOT_SUPPORTED, /* the payload is the kernels' reason */
    OPC_NOT_VALID,     /* likewise */
    OPC_FAILED,        /* `offset` is what opc_run returned */
    OPC_NO_ROOM,       /* `count` is the scratch memory that opc_plan asked for */
    /* Misuses of memory. Version 1 reports only the first, as its outcome. */
    OPC_WROTE,         /* at `offset` from the start of `buffer`, where it must not; up to `count` bytes outside it */
    OPC_TOUCHED,       /* a guard, at `offset` from the start of `buffer` */
    OPC_UNWRITTEN,     /* `count` elements of the output `buffer`, the first at `offset` */
    OPC_OLD_OUTPUT,    /* from here on: what `count` elements depend on, the first at `offset` */
    OPC_OLD_SCRATCH,
    OPC_SURROUNDINGS,
    OPC_UNSTABLE,
    OPC_MISUSED /* the payload is the outputs, if there are any to judge, and then `count` of opc_misuse */
} opc_outcome;

typedef struct {
    uint32_t outcome; /* or OPC_CRASHED or OPC_FAILED, if a later call ended so */
    uint32_t buffer;
    int32_t offset;
    uint32_t count;
} opc_misuse;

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

#define OPC_MAX_ROOMS OPC_BUFFER_COUNT /* the params need none, and the copy of the outputs needs one */
#define OPC_ROOM_ALIGNMENT 64

/* Memory for one buffer. Where the platform can, it traps any access within `reach` bytes of either end. */
typedef struct {
    unsigned char *start, *end;
    size_t reach;
} opc_room;

#define OPC_MOST_FRAMES 10

/* The instruction that faulted, and then an address within each call that led to it. */
typedef struct {
    int count;
    uintptr_t frames[OPC_MOST_FRAMES];
} opc_backtrace;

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

/* The backtrace of the last fault; and printing one, for the harness to turn into a function, a file and a line. */
opc_backtrace opc_platform_backtrace(void);
void opc_platform_print(const opc_backtrace *backtrace);

/* The size and alignment of what opc_platform_watch protects, or 0 if the platform cannot. */
size_t opc_platform_watch_bytes(void);

/* Make stores to this part of a room fault. NULL ends that, and the guards return with the next rooms. */
void opc_platform_watch(void *start);

/* For arena.c: the size and alignment of a guard, or 0; and moving one guard, or lifting it with NULL. */
extern const size_t opc_guard_bytes;
void opc_move_guard(int index, const void *start);

#endif
