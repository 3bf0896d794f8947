/* One time step of lstm in integers. A gate's sum ends up in Q12, and the gate in Q15. */
#include "approximations.h"
#include "lstm.h"
#include "sigmoid.h"

static int64_t saturated(int64_t x) { return opc_clamp(x, INT16_MIN, INT16_MAX); }

static int64_t times(int64_t x, double real) { return opc_rescale_double_rounding(x, opc_rescale_of(real)); }

static int64_t stored(const step *s, int32_t place, int32_t i) {
    return opc_has_input(s->p, place) ? opc_load(opc_input(s->p, place), opc_input_data(s->b, place), i) : 0;
}

static int16_t *cell_of(const step *s) { return (int16_t *)s->b->outputs[2] + s->cell; }

/* From a product of two inputs to the scale of a gate's sum. */
static int64_t in_sum(const opc_params *p, int32_t gate, int64_t product, int32_t source, int32_t weights) {
    const double scale = (double)opc_input(p, source)->scale * opc_input(p, weights)->scale;
    const opc_rescale m = opc_rescale_of(scale / opc_real_at(p, "gate_scales", gate));
    return p->output.dtype == OPC_INT16 ? opc_rescale_16_bit(product, m) : opc_rescale_double_rounding(product, m);
}

static int64_t gate_sum(const step *s, int32_t gate, int32_t unit) {
    const opc_params *p = s->p;
    const int64_t bias = opc_has_input(p, NORM + gate) ? 0 : stored(s, BIAS + gate, unit);
    const int64_t of_x = opc_integer_dot(p, s->b, WEIGHTS + gate, unit, &p->inputs[X], s->b->inputs[X], s->x);
    const int64_t of_hidden = opc_integer_dot(p, s->b, RECURRENT + gate, unit, &p->output, s->hidden_data, s->hidden);
    const int64_t sum = saturated(saturated(in_sum(p, gate, of_x + bias, X, WEIGHTS + gate)) +
                                  saturated(in_sum(p, gate, of_hidden, HIDDEN, RECURRENT + gate)));
    if (!has_peephole(p, gate)) return sum;
    const int64_t of_cell = stored(s, peephole_of(gate), unit) * cell_of(s)[unit];
    return saturated(sum + in_sum(p, gate, of_cell, CELL, peephole_of(gate)));
}

typedef struct {
    int64_t mean; /* Q10 */
    opc_rescale by_deviation;
} spread;

static spread spread_of(const step *s, int32_t gate) {
    if (!opc_has_input(s->p, NORM + gate)) return (spread){0};
    const int32_t units = units_of(s->p);
    int64_t sum = 0, squares = 0;
    for (int32_t unit = 0; unit < units; unit++) {
        const int64_t value = gate_sum(s, gate, unit);
        sum += value;
        squares += value * value;
    }
    const int64_t mean = sum * 1024 / units, variance = (squares * ((1 << 20) / units) - mean * mean) / (1 << 20);
    return (spread){mean, opc_inverse_root(variance > 0 ? variance : (int64_t)(10000 * opc_input(s->p, NORM + gate)->scale))};
}

static int64_t integer_gate(const step *s, int32_t gate, int32_t unit, spread of_sums) {
    int64_t sum = gate_sum(s, gate, unit);
    if (opc_has_input(s->p, NORM + gate)) {
        const int64_t standard = opc_rescale_double_rounding(sum * 1024 - of_sums.mean, of_sums.by_deviation);
        const int64_t shifted = standard * stored(s, NORM + gate, unit) + stored(s, BIAS + gate, unit);
        sum = saturated(times(opc_shift_half_away(shifted, 10), ldexp(opc_input(s->p, NORM + gate)->scale, 12)));
    }
    const opc_logistic_table *table = s->b->scratch;
    return gate == CELL_GATE ? opc_tanh_from_table(table, 3 * sum) : opc_logistic_from_table(table, 3 * sum);
}

/* Clip to a whole number of a state's steps, unless that is 0. */
static int64_t within(int64_t x, float clip, const opc_tensor *state) {
    const int64_t limit = (int64_t)fminf(clip / state->scale, (float)opc_range_of(state->dtype).max);
    return limit ? opc_clamp(x, -limit, limit) : x;
}

static void update_cell(const step *s) {
    int16_t *cell = cell_of(s);
    const spread input = spread_of(s, INPUT_GATE), forget = spread_of(s, FORGET_GATE), fresh = spread_of(s, CELL_GATE);
    for (int32_t unit = 0; unit < units_of(s->p); unit++) {
        const int64_t kept = integer_gate(s, FORGET_GATE, unit, forget);
        const int64_t admitted = has_gate(s->p, INPUT_GATE) ? integer_gate(s, INPUT_GATE, unit, input) : INT16_MAX - kept;
        const int64_t added = times(admitted * integer_gate(s, CELL_GATE, unit, fresh), ldexp(1, cell_bits(s->p) - 30));
        const int64_t sum = saturated(times(kept * cell[unit], ldexp(1, -15)) + added);
        cell[unit] = (int16_t)within(sum, opc_real(s->p, "cell_clip"), opc_input(s->p, CELL));
    }
}

/* What the output gate lets through, in steps of this scale. */
static int64_t let_through(const step *s, int32_t unit, spread output, float scale) {
    const int64_t in_table = opc_shift_half_up(3 * cell_of(s)[unit], cell_bits(s->p) - 12);
    const int64_t squashed = opc_tanh_from_table(s->b->scratch, in_table);
    return times(integer_gate(s, OUTPUT_GATE, unit, output) * squashed, ldexp(1, -30) / scale);
}

static int64_t projected(const step *s, int32_t row, spread output) {
    const opc_params *p = s->p;
    const float scale = opc_real(p, "projection_scale");
    const int32_t zero = opc_int(p, "projection_zero_point"), units = units_of(p);
    int64_t sum = stored(s, PROJECTION_BIAS, row);
    for (int32_t unit = 0; unit < units; unit++) {
        const int64_t steps = opc_clamp(let_through(s, unit, output, scale), INT8_MIN - zero, INT8_MAX - zero);
        sum += steps * stored(s, PROJECTION, row * units + unit);
    }
    const int64_t steps = times(sum, (double)scale * opc_input(p, PROJECTION)->scale / p->output.scale);
    return within(steps, opc_real(p, "projection_clip"), &p->output);
}

void opc_integer_lstm_step(const step *s) {
    update_cell(s);
    const opc_tensor *y = &s->p->output;
    const spread output = spread_of(s, OUTPUT_GATE);
    for (int32_t i = 0; i < width_of(s->p); i++) {
        const int64_t steps = opc_has_input(s->p, PROJECTION) ? projected(s, i, output) : let_through(s, i, output, y->scale);
        opc_store(y, s->b->output, s->output + i, y->zero_point + steps, opc_range_of(y->dtype));
    }
}
