/* transpose_conv: tap t of input i adds to output i * stride + t * dilation - before, along each spatial axis. */
#include "activation.h"
#include "weighted.h"

static const char SPATIAL_LETTERS[] = "DHW";

typedef struct {
    opc_axis input, taps, output;
    int64_t stride, dilation, span;
} spread;

static spread spread_of(const opc_params *p, int axis) {
    const char letter = SPATIAL_LETTERS[axis];
    const opc_window *w = &p->windows[axis];
    const opc_axis taps = opc_axis_of(&p->inputs[1], letter);
    const int64_t span = (int64_t)(taps.length - 1) * w->dilation + 1;
    return (spread){opc_axis_of(&p->inputs[0], letter), taps, opc_axis_of(&p->output, letter), w->stride, w->dilation,
                    span};
}

static bool pads_same(const opc_params *p) {
    return p->padding == OPC_PADDING_SAME || p->padding == OPC_PADDING_SAME_LOWER;
}

/* How many positions the taps reach, before any are cut off. */
static int64_t reach_of(const spread *s) { return (s->input.length - 1) * s->stride + s->span; }

static int64_t cut_before(const opc_params *p, int axis, const spread *s) {
    if (!pads_same(p)) return p->padding == OPC_PADDING_EXPLICIT ? p->windows[axis].before : 0;
    const int64_t excess = reach_of(s) > s->output.length ? reach_of(s) - s->output.length : 0;
    return p->padding == OPC_PADDING_SAME ? excess / 2 : excess - excess / 2;
}

/* The entry of a list for one of the three axes; 0 if the case lacks that axis or the list. */
static int32_t entry_of(const opc_params *p, const char *name, int axis) {
    const int index = axis - (3 - opc_count(p, name));
    return index >= 0 ? opc_ints(p, name)[index] : 0;
}

static opc_fault check_axis(const opc_params *p, int axis) {
    const spread s = spread_of(p, axis);
    const opc_window *w = &p->windows[axis];
    const int64_t stated = entry_of(p, "output_size", axis), more = entry_of(p, "output_padding", axis);
    OPC_REQUIRE(s.stride >= 1 && s.dilation >= 1, "stride and dilation must be at least 1");
    OPC_REQUIRE(!more || !(stated || pads_same(p)), "output_padding goes with neither output_size nor same padding");
    const int64_t cut = p->padding == OPC_PADDING_EXPLICIT ? (int64_t)w->before + w->after : 0;
    const int64_t least = pads_same(p) ? (s.input.length - 1) * s.stride + 1 : reach_of(&s) - cut;
    const int64_t length = stated ? stated : pads_same(p) ? s.input.length * s.stride : least + more;
    OPC_REQUIRE(length >= least && length < least + s.stride, "no convolution takes the output's size to the input's");
    return s.output.length == length ? NULL : OPC_WRONG_OUTPUT_SHAPE;
}

static bool has_filter_layout(const opc_tensor *w) {
    return w->layout == OPC_LAYOUT_OWI || w->layout == OPC_LAYOUT_OHWI || w->layout == OPC_LAYOUT_ODHWI ||
           w->layout >= OPC_LAYOUT_WOI;
}

static opc_fault check(const opc_params *p) {
    const opc_tensor *x = &p->inputs[0], *w = &p->inputs[1], *y = &p->output;
    OPC_REQUIRE(x->layout >= OPC_LAYOUT_NWC && x->layout <= OPC_LAYOUT_NCDHW,
                "the input needs a batch, channels and 1 to 3 spatial axes");
    OPC_REQUIRE(has_filter_layout(w) && w->rank == x->rank, "the filter needs the input's rank and a filter's layout");
    OPC_REQUIRE(opc_axis_of(w, 'I').length == opc_axis_of(x, 'C').length, "the filter must have the input's channels");
    const int32_t rank = x->rank - 2, sizes = opc_count(p, "output_size");
    OPC_REQUIRE(p->window_rank == rank && opc_count(p, "output_padding") == rank && (!sizes || sizes == rank),
                "each list needs one entry for each spatial axis");
    OPC_REQUIRE(y->layout == x->layout, "the output must have the input's layout");
    for (int axis = 0; axis < 3; axis++) OPC_CHECK(check_axis(p, axis));
    const int32_t outputs = opc_axis_of(w, 'O').length;
    OPC_REQUIRE(y->shape[0] == x->shape[0] && opc_axis_of(y, 'C').length == outputs, OPC_WRONG_OUTPUT_SHAPE);
    return opc_check_weighted(p, outputs);
}

static opc_fault check_values(const opc_params *p, const opc_buffers *b) {
    return opc_check_items(p, b, opc_axis_of(&p->inputs[0], 'N').step);
}

typedef struct {
    const opc_params *p;
    const opc_buffers *b;
    spread spreads[3];
    int64_t before[3];
    opc_axis channels, filter_inputs;
    opc_item_quantizer quantizer; /* of the batch item at hand, in a dynamic-range layer */
} layer;

/* One output element, while its products are added. */
typedef struct {
    int32_t index, channel;
    double real;
    int64_t whole;
} element;

static int32_t coordinate(opc_axis axis, int32_t index) { return axis.step ? index / axis.step % axis.length : 0; }

static void add_channels(const layer *l, element *e, int32_t source, int32_t weight) {
    const opc_tensor *x = &l->p->inputs[0];
    for (int32_t c = 0; c < l->channels.length; c++, source += l->channels.step, weight += l->filter_inputs.step) {
        if (opc_is_dynamic_range(l->p)) {
            const float value = ((const float *)l->b->inputs[0])[source];
            e->whole += opc_centred_steps(&l->quantizer, value) * opc_weight(l->p, l->b, weight);
        } else if (opc_is_float(x)) {
            e->real += (double)((const float *)l->b->inputs[0])[source] * ((const float *)l->b->inputs[1])[weight];
        } else {
            const int64_t factor = opc_weight(l->p, l->b, weight) - l->b->weight_zero_points[e->channel];
            e->whole += (opc_load(x, l->b->inputs[0], source) - x->zero_point) * factor;
        }
    }
}

/* Follow each tap of this axis back to the input that it comes from, if there is one, and go on to the next axis. */
static void add_taps(const layer *l, element *e, int axis, int32_t source, int32_t weight) {
    if (axis == 3) {
        add_channels(l, e, source, weight);
        return;
    }
    const spread *s = &l->spreads[axis];
    for (int32_t tap = 0; tap < s->taps.length; tap++) {
        const int64_t start = coordinate(s->output, e->index) + l->before[axis] - tap * s->dilation;
        if (start < 0 || start % s->stride != 0 || start / s->stride >= s->input.length) continue;
        add_taps(l, e, axis + 1, source + (int32_t)(start / s->stride) * s->input.step, weight + tap * s->taps.step);
    }
}

static void run(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *x = &p->inputs[0], *w = &p->inputs[1], *y = &p->output;
    layer l = {.p = p, .b = b, .channels = opc_axis_of(x, 'C'), .filter_inputs = opc_axis_of(w, 'I')};
    for (int axis = 0; axis < 3; axis++) {
        l.spreads[axis] = spread_of(p, axis);
        l.before[axis] = cut_before(p, axis, &l.spreads[axis]);
    }
    const opc_axis batches = opc_axis_of(y, 'N'), channels = opc_axis_of(y, 'C');
    const int32_t batch_step = opc_axis_of(x, 'N').step, filter_step = opc_axis_of(w, 'O').step;
    float *reals = b->output;
    for (int32_t i = 0; i < y->size; i++) {
        element e = {i, coordinate(channels, i), 0, 0};
        const int32_t item = coordinate(batches, i) * batch_step;
        if (opc_is_dynamic_range(p) && i % batches.step == 0) {
            l.quantizer = opc_item_quantizer_of((const float *)b->inputs[0] + item, batch_step, true);
        }
        add_taps(&l, &e, 0, item, e.channel * filter_step);
        if (opc_is_dynamic_range(p)) reals[i] = opc_finish_dynamic_range(p, b, e.channel, e.whole, &l.quantizer);
        else if (opc_is_float(y)) reals[i] = opc_finish_float(p, b, e.channel, e.real);
        else opc_store(y, b->output, i, opc_finish_quantized(p, b, e.channel, e.whole), opc_activation_range(p));
    }
}

const opc_operator opc_transpose_conv = {
    .names = OPC_NAMES("transpose_conv"),
    .min_inputs = 2,
    .max_inputs = 3,
    .dtypes_by_name = OPC_DTYPES_OF_VERSION_1,
    .any_quantization = true,
    .check = check,
    .check_values = check_values,
    .run = run,
};
