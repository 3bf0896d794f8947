/* The seam between depthwise.c, which walks the output, and the two paths, which compute one pixel of it. */
#ifndef DEPTHWISE_H
#define DEPTHWISE_H

#include "kernels.h"

/* The part of a window that lies on the input. The rest lies on padding, which adds nothing to a sum. */
typedef struct {
    int32_t rows, columns;
    int32_t x_start, x_row_step, x_column_step; /* in elements, for channel 0 */
    int32_t filter_start, filter_row_step, filter_column_step;
} dk_patch;

static inline int32_t dk_x_index(const dk_patch *patch, int32_t row, int32_t column) {
    return patch->x_start + row * patch->x_row_step + column * patch->x_column_step;
}

static inline int32_t dk_filter_index(const dk_patch *patch, int32_t row, int32_t column) {
    return patch->filter_start + row * patch->filter_row_step + column * patch->filter_column_step;
}

/* Write every channel of one output pixel to y. */
void dk_depthwise_pixel(const dk_depthwise_params *p, const dk_patch *patch, const int8_t *x, const int8_t *filter,
                        const int32_t *bias, int8_t *y);

#endif
