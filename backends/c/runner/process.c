/* The runner as a program, with records on its standard input and reports on its standard output. */
#define _DEFAULT_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "opconform_board.h"
#include "runner.h"

#define MOST_RECORD_BYTES ((size_t)1 << 31)

size_t opc_board_read(void *bytes, size_t count) {
    const ssize_t done = read(STDIN_FILENO, bytes, count);
    return done < 0 ? 0 : (size_t)done;
}

void opc_board_write(const char *text, size_t count) { fwrite(text, 1, count, stdout); }

void *opc_platform_record(size_t bytes) {
    static void *record;
    free(record);
    return record = malloc(bytes);
}

int main(void) {
    setvbuf(stdout, NULL, _IONBF, 0); /* what a kernel prints before it crashes must not be lost */
    opc_serve_records(MOST_RECORD_BYTES);
    return 0;
}
