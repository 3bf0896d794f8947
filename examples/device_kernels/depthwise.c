/* Depthwise convolution's outer loops. Windows are clipped here, so that the inner loops need no bounds checks. */
#include "depthwise.h"

/* Along one axis: the first tap that lies on the input, where on the input it lies, and how many do. */
typedef struct {
    int32_t first, position, count;
} taps;

/* How many of 0, step, 2 * step... lie below `distance`. */
static int32_t steps_below(int32_t distance, int32_t step) { return distance > 0 ? (distance - 1) / step + 1 : 0; }

static taps taps_at(const dk_axis *axis, int32_t output) {
    const int32_t origin = output * axis->stride - axis->before;
    const int32_t first = steps_below(-origin, axis->dilation);
    const int32_t end = steps_below(axis->input - origin, axis->dilation);
    return (taps){first, origin + first * axis->dilation, (end < axis->kernel ? end : axis->kernel) - first};
}

static dk_patch patch_at(const dk_depthwise_params *p, int32_t image, int32_t row, int32_t column) {
    const taps down = taps_at(&p->height, row), across = taps_at(&p->width, column);
    return (dk_patch){
        .rows = down.count,
        .columns = across.count,
        .x_start = ((image * p->height.input + down.position) * p->width.input + across.position) * p->channels,
        .x_row_step = p->height.dilation * p->width.input * p->channels,
        .x_column_step = p->width.dilation * p->channels,
        .filter_start = (down.first * p->width.kernel + across.first) * p->channels,
        .filter_row_step = p->width.kernel * p->channels,
        .filter_column_step = p->channels,
    };
}

#ifdef DK_FAULT_RARE_PATH
/* It stands for a path that was written for one layer of one model, and that forgets the last channel. */
static void tuned_for_one_layer(const dk_depthwise_params *p, int8_t *y) {
    if (p->channels == 53) {
        if (p->width.input == 29) {
            if (p->height.stride == 7) y[52] = 0;
        }
    }
}
#endif

void dk_depthwise_conv(const dk_depthwise_params *p, const int8_t *x, const int8_t *filter, const int32_t *bias,
                       int8_t *y) {
    for (int32_t image = 0; image < p->batch; image++) {
        for (int32_t row = 0; row < p->height.output; row++) {
            for (int32_t column = 0; column < p->width.output; column++, y += p->channels) {
                const dk_patch patch = patch_at(p, image, row, column);
                dk_depthwise_pixel(p, &patch, x, filter, bias, y);
#ifdef DK_FAULT_RARE_PATH
                tuned_for_one_layer(p, y);
#endif
            }
        }
    }
}
