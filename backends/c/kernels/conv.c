/* conv and depthwise_conv, which is a conv with one group for each input channel. */
#include "activation.h"
#include "weighted.h"
#include "window.h"

typedef struct {
    opc_axis outputs, inputs, planes, rows, columns; /* `inputs` are the channels of one group */
} filter_axes;

typedef struct {
    filter_axes filter;
    opc_geometry geometry;
    int32_t outputs_per_group;
} convolution;

static filter_axes filter_axes_of(const opc_tensor *w) {
    filter_axes f = {opc_axis_of(w, 'O'), opc_axis_of(w, 'I'), opc_axis_of(w, 'D'), opc_axis_of(w, 'H'),
                     opc_axis_of(w, 'W')};
    if (opc_axis_of(w, 'M').step) { /* M follows C, so the two make one axis */
        f.outputs = opc_axis_of(w, 'M');
        f.outputs.length *= opc_axis_of(w, 'C').length;
    }
    return f;
}

static opc_fault check_filter_layout(const opc_params *p, int32_t channels) {
    const opc_tensor *w = &p->inputs[1];
    const bool depthwise = opc_is(p, "depthwise_conv");
    switch (w->layout) {
        case OPC_LAYOUT_OWI:
        case OPC_LAYOUT_OIW:
        case OPC_LAYOUT_WIO:
        case OPC_LAYOUT_ODHWI:
        case OPC_LAYOUT_OIDHW:
        case OPC_LAYOUT_DHWIO:
        case OPC_LAYOUT_OHWI:
        case OPC_LAYOUT_OIHW:
        case OPC_LAYOUT_HWIO: return depthwise ? "the filter has a layout of conv" : NULL;
        case OPC_LAYOUT_1WO:
        case OPC_LAYOUT_1HWO: OPC_REQUIRE(w->shape[0] == 1, "a 1HWO filter's first axis must have length 1"); break;
        case OPC_LAYOUT_WCM:
        case OPC_LAYOUT_CMW:
        case OPC_LAYOUT_HWCM:
        case OPC_LAYOUT_CMHW:
            OPC_REQUIRE(opc_axis_of(w, 'C').length == channels, "the filter must have the input's channels");
            break;
        default: return "the filter needs the layout of a convolution's filter";
    }
    return depthwise ? NULL : "the filter has a layout of depthwise_conv";
}

static opc_fault check(const opc_params *p) {
    const opc_tensor *x = &p->inputs[0];
    OPC_REQUIRE(p->inputs[1].rank == x->rank, "the filter needs as many axes as the input");
    OPC_REQUIRE(p->pad_mode != OPC_PAD_CLIPPED, "only pools clip");
    const bool pads_with_a_value = p->pad_mode >= OPC_PAD_CONSTANT && p->pad_mode <= OPC_PAD_MAX_POSITIVE;
    OPC_REQUIRE(!pads_with_a_value || !opc_is_dynamic_range(p), "a dynamic-range layer pads with 0 or with copies");
    OPC_REQUIRE(p->rounding == OPC_ROUNDING_FLOOR, "only pools round their output size up");
    const int32_t channels = opc_axis_of(x, 'C').length;
    OPC_CHECK(check_filter_layout(p, channels));
    const filter_axes f = filter_axes_of(&p->inputs[1]);
    OPC_REQUIRE(channels % f.inputs.length == 0, "the input's channels do not split into groups of the filter's");
    const int32_t groups = channels / f.inputs.length;
    OPC_REQUIRE(f.outputs.length % groups == 0, "the output channels do not split among the groups");
    OPC_CHECK(opc_check_geometry(p, (int32_t[]){f.planes.length, f.rows.length, f.columns.length}, f.outputs.length));
    return opc_check_weighted(p, f.outputs.length);
}

/* The first input channel of an output element's group. */
static int32_t first_channel(const convolution *c, const opc_place *at) {
    return at->channel / c->outputs_per_group * c->filter.inputs.length;
}

/* The weight that a tap gives to that channel. */
static int32_t first_weight(const filter_axes *f, const opc_place *at, const int32_t tap[3]) {
    return at->channel * f->outputs.step + tap[OPC_DEPTH] * f->planes.step + tap[OPC_HEIGHT] * f->rows.step +
           tap[OPC_WIDTH] * f->columns.step;
}

static double sum_floats(const opc_buffers *b, const convolution *c, float fill, const opc_place *at) {
    const float *x = b->inputs[0], *w = b->inputs[1];
    const int32_t channel = first_channel(c, at), channel_step = c->geometry.input_channels.step;
    double sum = 0;
    int32_t tap[3] = {0};
    do {
        const int32_t source = opc_tap_source(&c->geometry, at, channel, tap);
        const int32_t weight = first_weight(&c->filter, at, tap);
        for (int32_t i = 0; i < c->filter.inputs.length; i++) {
            const float value = source == OPC_FILLED ? fill : x[source + i * channel_step];
            sum += (double)value * w[weight + i * c->filter.inputs.step];
        }
    } while (opc_next_tap(&c->geometry, tap));
    return sum;
}

static int64_t sum_integers(const opc_params *p, const opc_buffers *b, const convolution *c, int32_t fill,
                            const opc_place *at) {
    const opc_tensor *x = &p->inputs[0];
    const int64_t weight_zero = b->weight_zero_points[at->channel];
    const int32_t channel = first_channel(c, at), channel_step = c->geometry.input_channels.step;
    int64_t sum = 0;
    int32_t tap[3] = {0};
    do {
        const int32_t source = opc_tap_source(&c->geometry, at, channel, tap);
        const int32_t weight = first_weight(&c->filter, at, tap);
        for (int32_t i = 0; i < c->filter.inputs.length; i++) {
            const int64_t value = source == OPC_FILLED ? fill : opc_load(x, b->inputs[0], source + i * channel_step);
            sum += (value - x->zero_point) * (opc_weight(p, b, weight + i * c->filter.inputs.step) - weight_zero);
        }
    } while (opc_next_tap(&c->geometry, tap));
    return sum;
}

static void run_float(const opc_params *p, const opc_buffers *b, const convolution *c) {
    const float fill = opc_float_fill(p);
    float *y = b->output;
    for (int32_t i = 0; i < p->output.size; i++) {
        const opc_place at = opc_place_of(&c->geometry, i);
        y[i] = opc_finish_float(p, b, at.channel, sum_floats(b, c, fill, &at));
    }
}

static void run_quantized(const opc_params *p, const opc_buffers *b, const convolution *c) {
    const opc_range range = opc_activation_range(p);
    const int32_t fill = opc_integer_fill(p);
    for (int32_t i = 0; i < p->output.size; i++) {
        const opc_place at = opc_place_of(&c->geometry, i);
        const int64_t sum = sum_integers(p, b, c, fill, &at);
        opc_store(&p->output, b->output, i, opc_finish_quantized(p, b, at.channel, sum), range);
    }
}

static opc_fault check_values(const opc_params *p, const opc_buffers *b) {
    return opc_check_items(p, b, opc_axis_of(&p->inputs[0], 'N').step);
}

static int64_t sum_steps(const opc_params *p, const opc_buffers *b, const convolution *c, const opc_item_quantizer *q,
                         const opc_place *at) {
    const float *x = b->inputs[0];
    int64_t total = 0;
    int32_t tap[3] = {0};
    do {
        const int32_t source = opc_tap_source(&c->geometry, at, first_channel(c, at), tap);
        const int32_t weight = first_weight(&c->filter, at, tap);
        for (int32_t k = 0; source != OPC_FILLED && k < c->filter.inputs.length; k++) {
            total += opc_centred_steps(q, x[source + k * c->geometry.input_channels.step]) *
                     opc_weight(p, b, weight + k * c->filter.inputs.step);
        }
    } while (opc_next_tap(&c->geometry, tap));
    return total;
}

/* The input is symmetric only for a conv with one group and one scale. */
static bool quantizes_asymmetrically(const opc_params *p, const opc_buffers *b, const convolution *c) {
    bool asymmetric = opc_is(p, "depthwise_conv") || c->outputs_per_group != c->filter.outputs.length;
    for (int32_t o = 1; o < c->filter.outputs.length; o++) asymmetric |= b->weight_scales[o] != b->weight_scales[0];
    return asymmetric;
}

static void run_dynamic_range(const opc_params *p, const opc_buffers *b, const convolution *c) {
    const int32_t length = c->geometry.input_batch.step, outputs = c->geometry.output_batch.step;
    const float *item = b->inputs[0];
    float *y = b->output;
    for (int32_t start = 0; start < p->output.size; start += outputs, item += length) {
        const opc_item_quantizer q = opc_item_quantizer_of(item, length, quantizes_asymmetrically(p, b, c));
        for (int32_t i = start; i < start + outputs; i++) {
            const opc_place at = opc_place_of(&c->geometry, i);
            y[i] = opc_finish_dynamic_range(p, b, at.channel, sum_steps(p, b, c, &q, &at), &q);
        }
    }
}

static void run(const opc_params *p, const opc_buffers *b) {
    const filter_axes f = filter_axes_of(&p->inputs[1]);
    const opc_geometry g = opc_geometry_of(p, (int32_t[]){f.planes.length, f.rows.length, f.columns.length});
    const int32_t groups = g.input_channels.length / f.inputs.length;
    const convolution c = {f, g, f.outputs.length / groups};
    if (opc_is_dynamic_range(p)) run_dynamic_range(p, b, &c);
    else if (opc_is_float(&p->output)) run_float(p, b, &c);
    else run_quantized(p, b, &c);
}

const opc_operator opc_conv = {
    .names = OPC_NAMES("conv", "depthwise_conv"),
    .min_inputs = 2,
    .max_inputs = 3,
    .dtypes_by_name = OPC_WEIGHTED_DTYPES,
    .any_quantization = true,
    .check = check,
    .check_values = check_values,
    .run = run,
};
