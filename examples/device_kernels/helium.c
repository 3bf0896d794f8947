/* The vector path: four 32-bit lanes at a time. Tails are predicated, so nothing is read or written past a buffer. */
#include "depthwise.h"

#ifdef __ARM_FEATURE_MVE
#include <arm_mve.h>

#define LANES 4

/* x * 2^shift for shift <= 0, ties away from zero. */
static int32x4_t shift_half_away(int32x4_t x, int32x4_t shift) {
#ifndef DK_FAULT_NO_TIE_FIXUP
    /* VRSHL sends ties up. Taking 1 from a negative value first sends its tie down, and moves no other result.
     * The sign bit of x & shift is set where x is negative and is really shifted. */
    x = vqaddq_s32(x, vshrq_n_s32(vandq_s32(x, shift), 31));
#endif
    return vrshlq_s32(x, shift);
}

static int32x4_t clamp(int32x4_t x, int32_t min, int32_t max) {
    return vminq_s32(vmaxq_s32(x, vdupq_n_s32(min)), vdupq_n_s32(max));
}

/* A left shift that saturates still leaves a value far beyond int8, so the clamp gives the exact result. */
static int32x4_t requantize(int32x4_t sum, int32x4_t multiplier, int32x4_t shift, const dk_output *output) {
    const int32x4_t high = vqrdmulhq_s32(vqshlq_s32(sum, clamp(shift, 0, 31)), multiplier);
    const int32x4_t steps = shift_half_away(high, clamp(shift, -31, 0));
    return clamp(vqaddq_n_s32(steps, output->zero_point), output->min, output->max);
}

static int32x4_t load_centered(const int8_t *x, int32_t zero_point, mve_pred16_t active) {
    return vsubq_n_s32(vldrbq_z_s32(x, active), zero_point);
}

void dk_mul(const dk_mul_params *p, const int8_t *a, const int8_t *b, int8_t *y, int32_t count) {
    const int32x4_t multiplier = vdupq_n_s32(p->multiplier), shift = vdupq_n_s32(p->shift);
    for (int32_t i = 0; i < count; i += LANES) {
        const mve_pred16_t active = vctp32q((uint32_t)(count - i));
        const int32x4_t product =
            vmulq_s32(load_centered(a + i, p->a_zero_point, active), load_centered(b + i, p->b_zero_point, active));
        vstrbq_p_s32(y + i, requantize(product, multiplier, shift, &p->output), active);
    }
}

void dk_depthwise_pixel(const dk_depthwise_params *p, const dk_patch *patch, const int8_t *x, const int8_t *filter,
                        const int32_t *bias, int8_t *y) {
    for (int32_t c = 0; c < p->channels; c += LANES) {
        const mve_pred16_t active = vctp32q((uint32_t)(p->channels - c));
#ifdef DK_FAULT_NEEDS_BIAS
        int32x4_t sum = vldrwq_z_s32(bias + c, active);
#else
        int32x4_t sum = bias ? vldrwq_z_s32(bias + c, active) : vdupq_n_s32(0);
#endif
        for (int32_t row = 0; row < patch->rows; row++) {
            for (int32_t column = 0; column < patch->columns; column++) {
                const int8_t *pixel = x + dk_x_index(patch, row, column);
                const int8_t *tap = filter + dk_filter_index(patch, row, column);
                const int32x4_t value = load_centered(pixel + c, p->input_zero_point, active);
                const int32x4_t weight = vldrbq_z_s32(tap + c, active);
                sum = vaddq_s32(sum, vmulq_s32(value, weight));
            }
        }
        const int32x4_t multiplier = vldrwq_z_s32(p->multipliers + c, active);
        const int32x4_t shift = vldrwq_z_s32(p->shifts + c, active);
        vstrbq_p_s32(y + c, requantize(sum, multiplier, shift, &p->output), active);
    }
}
#endif
