/* opconform_board.h: what connects opconform's runner to a board. See docs/guides/targets.md. Valid C99 and C++. */
#ifndef OPCONFORM_BOARD_H
#define OPCONFORM_BOARD_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The board defines these two. */

/* Wait for the batch's next bytes, and store at most `count`. Return how many, or 0 if no more will come. */
size_t opc_board_read(void *bytes, size_t count);

/* Send text to the standard output of the `run` command. printf may use the same line. */
void opc_board_write(const char *text, size_t count);

/* The runner defines these. */

/* Call this from main. It answers one batch, with this memory for the cases, and returns. */
void opc_serve(void *memory, size_t bytes);

/* Call this from a fault handler, so that the case is a `crash` with this message, and not a `timeout`. */
void opc_report_crash(const char *message);

/* Call this before it to have the line named: with the faulting `pc`, and then an address within each call. */
void opc_report_backtrace(const uintptr_t *frames, size_t count);

#ifdef __cplusplus
}
#endif

#endif
