#include "window.h"

static const char SPATIAL_LETTERS[] = "DHW";

static int64_t divide_down(int64_t x, int64_t divisor) { return x / divisor - (x % divisor < 0); }
static int64_t divide_up(int64_t x, int64_t divisor) { return x / divisor + (x % divisor > 0); }
static int64_t span_of(const opc_sweep *s) { return (int64_t)(s->kernel - 1) * s->dilation + 1; }

/* The least padding, on both sides together, that gives one output per stride begun. */
static int64_t same_padding(const opc_sweep *s) {
    const int64_t reach = (divide_up(s->input.length, s->stride) - 1) * s->stride + span_of(s);
    return reach > s->input.length ? reach - s->input.length : 0;
}

static opc_sweep sweep_of(const opc_params *p, int axis, int32_t kernel) {
    const opc_window *w = &p->windows[axis];
    const opc_axis input = opc_axis_of(&p->inputs[0], SPATIAL_LETTERS[axis]);
    opc_sweep s = {input, kernel, w->stride, w->dilation, p->pad_mode, 0, 0};
    if (p->padding == OPC_PADDING_EXPLICIT) {
        s.before = w->before;
        s.after = w->after;
    } else if (p->padding != OPC_PADDING_VALID) {
        const int64_t total = same_padding(&s);
        s.before = p->padding == OPC_PADDING_SAME ? total / 2 : total - total / 2;
        s.after = total - s.before;
    }
    return s;
}

static int64_t count_windows(const opc_sweep *s, int32_t rounding) {
    const int64_t room = s->before + s->input.length + s->after - span_of(s);
    const int64_t last = rounding == OPC_ROUNDING_FLOOR ? divide_down(room, s->stride) : divide_up(room, s->stride);
    const bool trimmed = rounding == OPC_ROUNDING_CEIL_TRIM && last * s->stride - s->before >= s->input.length;
    return trimmed ? last : last + 1;
}

static bool is_empty(const opc_sweep *s, int32_t window) {
    for (int32_t tap = 0; tap < s->kernel; tap++) {
        if (opc_tap_index(s, window, tap) != OPC_ABSENT) return false;
    }
    return true;
}

static opc_fault check_axis(const opc_params *p, int axis, int32_t kernel) {
    OPC_REQUIRE(kernel >= 1 && p->windows[axis].stride >= 1 && p->windows[axis].dilation >= 1,
                "kernel, stride and dilation must be at least 1");
    const opc_sweep s = sweep_of(p, axis, kernel);
    OPC_CHECK(opc_check_padding(s.pad_mode, s.input.length, s.before, s.after));
    const int64_t count = count_windows(&s, p->rounding);
    OPC_REQUIRE(count >= 1, "the window is larger than the padded input");
    OPC_REQUIRE(count == opc_axis_of(&p->output, SPATIAL_LETTERS[axis]).length, OPC_WRONG_OUTPUT_SHAPE);
    for (int32_t window = 0; window < count; window++) OPC_REQUIRE(!is_empty(&s, window), "a window has nothing in it");
    return NULL;
}

opc_fault opc_check_geometry(const opc_params *p, const int32_t kernel[3], int32_t output_channels) {
    const opc_tensor *x = &p->inputs[0], *y = &p->output;
    OPC_REQUIRE(x->layout >= OPC_LAYOUT_NWC && x->layout <= OPC_LAYOUT_NCDHW,
                "the input needs a batch, channels and 1 to 3 spatial axes");
    OPC_REQUIRE(p->window_rank == x->rank - 2, "the window needs one entry for each spatial axis");
    for (int axis = 0; axis < 3; axis++) OPC_CHECK(check_axis(p, axis, kernel[axis]));
    OPC_REQUIRE(y->layout == x->layout, "the output must have the input's layout");
    OPC_REQUIRE(opc_axis_of(y, 'N').length == opc_axis_of(x, 'N').length, OPC_WRONG_OUTPUT_SHAPE);
    OPC_REQUIRE(opc_axis_of(y, 'C').length == output_channels, OPC_WRONG_OUTPUT_SHAPE);
    return NULL;
}

opc_geometry opc_geometry_of(const opc_params *p, const int32_t kernel[3]) {
    opc_geometry g = {
        .input_batch = opc_axis_of(&p->inputs[0], 'N'),
        .input_channels = opc_axis_of(&p->inputs[0], 'C'),
        .output_batch = opc_axis_of(&p->output, 'N'),
        .output_channels = opc_axis_of(&p->output, 'C'),
    };
    for (int axis = 0; axis < 3; axis++) {
        g.sweeps[axis] = sweep_of(p, axis, kernel[axis]);
        g.output_spatial[axis] = opc_axis_of(&p->output, SPATIAL_LETTERS[axis]);
    }
    return g;
}

static int32_t coordinate(opc_axis axis, int32_t index) {
    return axis.length > 1 ? index / axis.step % axis.length : 0;
}

opc_place opc_place_of(const opc_geometry *g, int32_t output_index) {
    opc_place at = {coordinate(g->output_batch, output_index), coordinate(g->output_channels, output_index), {0}};
    for (int axis = 0; axis < 3; axis++) at.spatial[axis] = coordinate(g->output_spatial[axis], output_index);
    return at;
}
