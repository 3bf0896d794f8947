/* One time step of lstm in real numbers. */
#include "lstm.h"

static double entry(const step *s, int32_t place, int32_t i) {
    return opc_has_input(s->p, place) ? opc_real_entry(s->p, s->b, place, i) : 0;
}

static double products(const step *s, int32_t gate, int32_t unit) {
    const double sum = opc_real_dot(s->p, s->b, WEIGHTS + gate, unit, s->b->inputs[X], s->x) +
                       opc_real_dot(s->p, s->b, RECURRENT + gate, unit, s->hidden_data, s->hidden);
    if (!has_peephole(s->p, gate)) return sum;
    return sum + entry(s, peephole_of(gate), unit) * ((const float *)s->b->outputs[2])[s->cell + unit];
}

typedef struct {
    double mean, deviation;
} moments;

static moments moments_of(const step *s, int32_t gate) {
    if (!opc_has_input(s->p, NORM + gate)) return (moments){0, 1};
    const int32_t units = units_of(s->p);
    double mean = 0, variance = 0;
    for (int32_t unit = 0; unit < units; unit++) mean += products(s, gate, unit) / units;
    for (int32_t unit = 0; unit < units; unit++) {
        const double centred = products(s, gate, unit) - mean;
        variance += centred * centred / units;
    }
    return (moments){mean, sqrt(variance + 1e-8)};
}

static double real_sum(const step *s, int32_t gate, int32_t unit, moments m) {
    const double gain = opc_has_input(s->p, NORM + gate) ? entry(s, NORM + gate, unit) : 1;
    return (products(s, gate, unit) - m.mean) / m.deviation * gain + entry(s, BIAS + gate, unit);
}

static double real_gate(const step *s, int32_t gate, int32_t unit, moments m) {
    return 1 / (1 + exp(-real_sum(s, gate, unit, m)));
}

static double activated(const opc_params *p, double x) {
    if (opc_word_is(p, "activation", "tanh")) return tanh(x);
    if (opc_word_is(p, "activation", "relu")) return opc_clamp_real(x, opc_activation_ends(OPC_ACTIVATION_RELU));
    if (opc_word_is(p, "activation", "relu6")) return opc_clamp_real(x, opc_activation_ends(OPC_ACTIVATION_RELU6));
    return opc_word_is(p, "activation", "none") ? x : opc_clamp_real(x, (opc_real_range){-1, 1});
}

static float clipped(double x, float limit) {
    return (float)(limit > 0 ? opc_clamp_real(x, (opc_real_range){-limit, limit}) : x);
}

static void update_real_cell(const step *s) {
    float *cell = (float *)s->b->outputs[2] + s->cell;
    const moments input = moments_of(s, INPUT_GATE), forget = moments_of(s, FORGET_GATE);
    const moments candidate = moments_of(s, CELL_GATE);
    for (int32_t unit = 0; unit < units_of(s->p); unit++) {
        const double kept = real_gate(s, FORGET_GATE, unit, forget);
        const double admitted = has_gate(s->p, INPUT_GATE) ? real_gate(s, INPUT_GATE, unit, input) : 1 - kept;
        const double fresh = activated(s->p, real_sum(s, CELL_GATE, unit, candidate));
        cell[unit] = clipped(kept * cell[unit] + admitted * fresh, opc_real(s->p, "cell_clip"));
    }
}

static double emitted(const step *s, int32_t unit, moments output) {
    return real_gate(s, OUTPUT_GATE, unit, output) * activated(s->p, ((const float *)s->b->outputs[2])[s->cell + unit]);
}

static void project(const step *s, moments output, float *y) {
    const int32_t units = units_of(s->p), width = width_of(s->p);
    float ends[2] = {0};
    for (int32_t unit = 0; unit < units; unit++) opc_widen(ends, (float)emitted(s, unit, output));
    const opc_item_quantizer q = opc_quantizer_for(s->p, ends, 2);
    for (int32_t i = 0; i < width; i++) y[i] = (float)entry(s, PROJECTION_BIAS, i);
    for (int32_t unit = 0; unit < units; unit++) {
        double value = emitted(s, unit, output);
        if (!opc_is_float(opc_input(s->p, PROJECTION))) value = opc_on_grid(&q, (float)value);
        for (int32_t i = 0; i < width; i++) y[i] = (float)(y[i] + entry(s, PROJECTION, i * units + unit) * value);
    }
    for (int32_t i = 0; i < width; i++) y[i] = clipped(y[i], opc_real(s->p, "projection_clip"));
}

void opc_real_lstm_step(const step *s) {
    update_real_cell(s);
    float *y = (float *)s->b->output + s->output;
    const moments output = moments_of(s, OUTPUT_GATE);
    if (opc_has_input(s->p, PROJECTION)) project(s, output, y);
    else for (int32_t unit = 0; unit < units_of(s->p); unit++) y[unit] = (float)emitted(s, unit, output);
}
