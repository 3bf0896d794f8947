/* A small int8 kernel library with TFLite's arithmetic. It knows nothing of opconform; adapter.c joins the two.
 *
 * helium.c implements it where the compiler offers Helium (Arm's M-profile vector extension), portable.c elsewhere. */
#ifndef KERNELS_H
#define KERNELS_H

#include <stdint.h>

/* So many products of an input (up to 255 from its zero point) and a weight (up to 128) fit in 32 bits. */
#define DK_MAX_TAPS (INT32_MAX / (255 * 128))

/* The output's zero point, and the range that its activation leaves. */
typedef struct {
    int32_t zero_point, min, max;
} dk_output;

typedef struct {
    int32_t a_zero_point, b_zero_point;
    int32_t multiplier, shift; /* the real number multiplier * 2^(shift - 31) */
    dk_output output;
} dk_mul_params;

/* One spatial axis of a convolution. `before` is the padding ahead of the input. */
typedef struct {
    int32_t input, output, kernel, stride, dilation, before;
} dk_axis;

typedef struct {
    int32_t batch, channels;
    dk_axis height, width;
    int32_t input_zero_point;
    const int32_t *multipliers, *shifts; /* one for each channel */
    dk_output output;
} dk_depthwise_params;

void dk_mul(const dk_mul_params *p, const int8_t *a, const int8_t *b, int8_t *y, int32_t count);

/* x and y are NHWC, the filter is 1HWC with zero point 0, and the bias may be NULL. Sums must fit in 32 bits. */
void dk_depthwise_conv(const dk_depthwise_params *p, const int8_t *x, const int8_t *filter, const int32_t *bias,
                       int8_t *y);

#endif
