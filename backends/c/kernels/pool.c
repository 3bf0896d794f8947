/* max_pool, avg_pool and l2_pool. */
#include "activation.h"
#include "window.h"

static opc_fault check(const opc_params *p) {
    const opc_tensor *x = &p->inputs[0];
    const int32_t kernel[3] = {p->windows[0].kernel, p->windows[1].kernel, p->windows[2].kernel};
    OPC_REQUIRE(opc_is_float(x) || !opc_is(p, "l2_pool"), "l2_pool takes float32");
    OPC_REQUIRE(opc_is_float(x) || opc_is_narrow(x), "pools take float32, int8, uint8 or int16");
    OPC_CHECK(opc_check_same_encoding(x, &p->output));
    return opc_check_geometry(p, kernel, opc_axis_of(x, 'C').length);
}

static float pool_floats(const opc_params *p, const opc_geometry *g, const float *x, float fill, opc_place at) {
    float max = -INFINITY;
    double sum = 0, count = 0;
    int32_t tap[3] = {0};
    do {
        const int32_t source = opc_tap_source(g, &at, at.channel, tap);
        if (source == OPC_ABSENT) continue;
        const float value = source == OPC_FILLED ? fill : x[source];
        if (value > max || isnan(value)) max = value;
        sum += opc_is(p, "l2_pool") ? (double)value * value : value;
        count++;
    } while (opc_next_tap(g, tap));
    if (opc_is(p, "max_pool")) return max;
    return (float)(opc_is(p, "l2_pool") ? sqrt(sum / count) : sum / count);
}

static int64_t pool_integers(const opc_params *p, const opc_geometry *g, const void *x, int32_t fill, opc_place at) {
    int64_t max = INT64_MIN, sum = 0, count = 0;
    int32_t tap[3] = {0};
    do {
        const int32_t source = opc_tap_source(g, &at, at.channel, tap);
        if (source == OPC_ABSENT) continue;
        const int64_t value = source == OPC_FILLED ? fill : opc_load(&p->inputs[0], x, source);
        if (value > max) max = value;
        sum += value;
        count++;
    } while (opc_next_tap(g, tap));
    return opc_is(p, "max_pool") ? max : opc_divide_half_away(sum, count);
}

static void run_float(const opc_params *p, const opc_geometry *g, const float *x, float *y) {
    const float fill = opc_float_fill(p);
    for (int32_t i = 0; i < p->output.size; i++) y[i] = opc_activate(p, pool_floats(p, g, x, fill, opc_place_of(g, i)));
}

static void run_integer(const opc_params *p, const opc_geometry *g, const void *x, void *y) {
    const opc_range range = opc_activation_range(p);
    const int32_t fill = opc_integer_fill(p);
    for (int32_t i = 0; i < p->output.size; i++) {
        opc_store(&p->output, y, i, pool_integers(p, g, x, fill, opc_place_of(g, i)), range);
    }
}

static void run(const opc_params *p, const opc_buffers *b) {
    const int32_t kernel[3] = {p->windows[0].kernel, p->windows[1].kernel, p->windows[2].kernel};
    const opc_geometry g = opc_geometry_of(p, kernel);
    if (opc_is_float(&p->output)) run_float(p, &g, b->inputs[0], b->output);
    else run_integer(p, &g, b->inputs[0], b->output);
}

const opc_operator opc_pool = {
    .names = OPC_NAMES("max_pool", "avg_pool", "l2_pool"),
    .min_inputs = 1,
    .max_inputs = 1,
    .dtypes_by_name = OPC_DTYPES_OF_VERSION_1,
    .check = check,
    .run = run,
};
