/* The path for processors without Helium: one element at a time. */
#include "depthwise.h"

#ifndef __ARM_FEATURE_MVE

static int64_t clamp(int64_t x, int64_t min, int64_t max) { return x < min ? min : x > max ? max : x; }

/* x * multiplier / 2^31, ties up. */
static int64_t multiply_high(int64_t x, int32_t multiplier) { return (x * multiplier + (INT64_C(1) << 30)) >> 31; }

/* x / 2^bits, ties away from zero. */
static int64_t shift_half_away(int64_t x, int64_t bits) {
    const int64_t half = (INT64_C(1) << bits) / 2;
    return x < 0 ? -((half - x) >> bits) : (x + half) >> bits;
}

/* A left shift that saturates still leaves a value far beyond int8, so the clamp gives the exact result. */
static int8_t requantize(int32_t sum, int32_t multiplier, int32_t shift, const dk_output *output) {
    const int64_t shifted = clamp(sum * (INT64_C(1) << clamp(shift, 0, 31)), INT32_MIN, INT32_MAX);
    const int64_t steps = shift_half_away(multiply_high(shifted, multiplier), clamp(-shift, 0, 31));
    return (int8_t)clamp(steps + output->zero_point, output->min, output->max);
}

void dk_mul(const dk_mul_params *p, const int8_t *a, const int8_t *b, int8_t *y, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        const int32_t product = (a[i] - p->a_zero_point) * (b[i] - p->b_zero_point);
        y[i] = requantize(product, p->multiplier, p->shift, &p->output);
    }
}

void dk_depthwise_pixel(const dk_depthwise_params *p, const dk_patch *patch, const int8_t *x, const int8_t *filter,
                        const int32_t *bias, int8_t *y) {
    for (int32_t c = 0; c < p->channels; c++) {
#ifdef DK_FAULT_NEEDS_BIAS
        int32_t sum = bias[c];
#else
        int32_t sum = bias ? bias[c] : 0;
#endif
        for (int32_t row = 0; row < patch->rows; row++) {
            for (int32_t column = 0; column < patch->columns; column++) {
                const int8_t *pixel = x + dk_x_index(patch, row, column);
                const int8_t *tap = filter + dk_filter_index(patch, row, column);
                sum += (pixel[c] - p->input_zero_point) * tap[c];
            }
        }
        y[c] = requantize(sum, p->multipliers[c], p->shifts[c], &p->output);
    }
}
#endif
