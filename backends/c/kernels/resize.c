/* resize_nearest and resize_bilinear, of images whose axes are batch, row, column and channel. */
#include <math.h>

#include "fixed_point.h"

enum { BATCH, ROW, COLUMN, CHANNEL };

#define ONE_Q10 1024

static opc_fault check(const opc_params *p) {
    const opc_tensor *x = &p->inputs[0], *y = &p->output;
    OPC_REQUIRE(x->rank == 4, "a resize takes 4 axes");
    OPC_REQUIRE(opc_is_float(x) || x->dtype == OPC_INT8 || x->dtype == OPC_INT16, OPC_ONLY_SIGNED_TYPES);
    OPC_CHECK(opc_check_same_encoding(x, y));
    OPC_REQUIRE(!p->align_corners || !p->half_pixel_centers, "align_corners and half_pixel_centers exclude each other");
    OPC_REQUIRE(p->output_size.count == 2, "output_size is a height and a width");
    const bool output_fits = y->rank == 4 && y->shape[BATCH] == x->shape[BATCH] &&
                             y->shape[ROW] == p->output_size.values[0] &&
                             y->shape[COLUMN] == p->output_size.values[1] && y->shape[CHANNEL] == x->shape[CHANNEL];
    return output_fits ? NULL : OPC_WRONG_OUTPUT_SHAPE;
}

/* Along an axis, `outputs` steps in the output cover `inputs` steps in the input. */
typedef struct {
    int32_t inputs, outputs;
} ratio;

static ratio ratio_of(const opc_params *p, int axis) {
    const int32_t inputs = p->inputs[0].shape[axis], outputs = p->output.shape[axis];
    return p->align_corners && outputs > 1 ? (ratio){inputs - 1, outputs - 1} : (ratio){inputs, outputs};
}

/* In float32, whose rounding decides where a position lies on the border between two pixels. */
static int32_t nearest(const opc_params *p, int axis, int32_t index) {
    const ratio r = ratio_of(p, axis);
    const float step = (float)r.inputs / (float)r.outputs;
    const float position = ((float)index + (p->half_pixel_centers ? 0.5f : 0)) * step;
    const float pixel = p->align_corners ? roundf(position) : floorf(position);
    return (int32_t)opc_clamp((int64_t)pixel, 0, p->inputs[0].shape[axis] - 1);
}

/* Two neighbours along an axis, and their weights. */
typedef struct {
    int32_t index[2];
    double weight[2];
} blend;

/* For an integer image the step has 10 bits after the point, so its error adds up along the axis. */
static double position_of(const opc_params *p, int axis, int32_t index) {
    const ratio r = ratio_of(p, axis);
    if (opc_is_float(&p->output)) {
        const double centre = p->half_pixel_centers ? 0.5 : 0;
        return (index + centre) * r.inputs / r.outputs - centre;
    }
    const int64_t step = opc_divide_half_away((int64_t)r.inputs * ONE_Q10, r.outputs);
    return (double)(index * step + (p->half_pixel_centers ? step / 2 - ONE_Q10 / 2 : 0)) / ONE_Q10;
}

static blend blend_of(const opc_params *p, int axis, int32_t index) {
    const double position = fmin(fmax(position_of(p, axis, index), 0), p->inputs[0].shape[axis] - 1);
    const double fraction = position - floor(position);
    return (blend){{(int32_t)floor(position), (int32_t)ceil(position)}, {1 - fraction, fraction}};
}

static int32_t pixel_index(const opc_tensor *t, int32_t batch, int32_t row, int32_t column) {
    return ((batch * t->shape[ROW] + row) * t->shape[COLUMN] + column) * t->shape[CHANNEL];
}

static void pixel_nearest(const opc_params *p, const opc_buffers *b, int32_t batch, int32_t row, int32_t column) {
    const opc_tensor *y = &p->output;
    const int32_t source = pixel_index(&p->inputs[0], batch, nearest(p, ROW, row), nearest(p, COLUMN, column));
    opc_copy(y, b->output, pixel_index(y, batch, row, column), b->inputs[0], source, y->shape[CHANNEL]);
}

/* Stored integers are blended as they are, zero point and all. The sum has 36 bits at most, so a double is exact. */
static void pixel_bilinear(const opc_params *p, const opc_buffers *b, int32_t batch, int32_t row, int32_t column) {
    const opc_tensor *x = &p->inputs[0], *y = &p->output;
    const blend rows = blend_of(p, ROW, row), columns = blend_of(p, COLUMN, column);
    for (int32_t channel = 0; channel < y->shape[CHANNEL]; channel++) {
        double sum = 0;
        for (int corner = 0; corner < 4; corner++) {
            const int r = corner / 2, c = corner % 2;
            if (rows.weight[r] == 0 || columns.weight[c] == 0) continue; /* 0 times an infinity would be NaN */
            const int32_t source = pixel_index(x, batch, rows.index[r], columns.index[c]) + channel;
            const double value =
                opc_is_float(x) ? ((const float *)b->inputs[0])[source] : (double)opc_load(x, b->inputs[0], source);
            sum += value * rows.weight[r] * columns.weight[c];
        }
        const int32_t i = pixel_index(y, batch, row, column) + channel;
        if (opc_is_float(y)) ((float *)b->output)[i] = (float)sum;
        else opc_store(y, b->output, i, (int64_t)round(sum), opc_range_of(y->dtype));
    }
}

static void run(const opc_params *p, const opc_buffers *b) {
    const int32_t *shape = p->output.shape;
    for (int32_t batch = 0; batch < shape[BATCH]; batch++) {
        for (int32_t row = 0; row < shape[ROW]; row++) {
            for (int32_t column = 0; column < shape[COLUMN]; column++) {
                if (p->op == OPC_OP_RESIZE_NEAREST) pixel_nearest(p, b, batch, row, column);
                else pixel_bilinear(p, b, batch, row, column);
            }
        }
    }
}

const opc_operator opc_resize = {
    .names = OPC_NAMES("resize_nearest", "resize_bilinear"),
    .min_inputs = 1,
    .max_inputs = 1,
    .check = check,
    .run = run,
};
