/* lstm: a long short-term memory layer over a sequence. The hidden state of a step is read from the step before it in
 * the output, and the cell state is updated in its own output, so no gate has to be stored. */
#include "recurrent.h"
#include "sigmoid.h"

enum { INPUT_GATE, FORGET_GATE, CELL_GATE, OUTPUT_GATE, GATE_COUNT };

/* Places among the inputs. WEIGHTS, RECURRENT, BIAS and NORM are each the first of four, one for each gate. */
enum { X, WEIGHTS, RECURRENT = 5, PEEPHOLE = 9, BIAS = 12, PROJECTION = 16, PROJECTION_BIAS, HIDDEN, CELL, NORM };

static int32_t peephole_of(int32_t gate) { return PEEPHOLE + (gate == OUTPUT_GATE ? 2 : gate); }
static bool has_gate(const opc_params *p, int32_t gate) { return opc_has_input(p, WEIGHTS + gate); }
static int32_t units_of(const opc_params *p) { return opc_input(p, CELL)->shape[1]; }
static int32_t width_of(const opc_params *p) { return opc_input(p, HIDDEN)->shape[1]; }

/* The bits after the point, of a cell state whose scale is a power of two. */
static int cell_bits(const opc_params *p) { return -ilogbf(opc_input(p, CELL)->scale); }

/* An optional vector is there if and only if it is wanted. */
static opc_fault check_vector(const opc_params *p, int32_t place, bool wanted, int32_t length, int32_t dtype) {
    OPC_REQUIRE(opc_has_input(p, place) == wanted, "an optional part is not whole");
    if (!wanted) return NULL;
    OPC_REQUIRE(opc_input(p, place)->dtype == dtype, "a vector has the wrong dtype");
    return opc_is_vector(opc_input(p, place), length) ? NULL : "a vector has the wrong shape";
}

static opc_fault check_matrix(const opc_params *p, int32_t place, bool wanted, int32_t rows, int32_t columns) {
    OPC_REQUIRE(opc_has_input(p, place) == wanted, "an optional part is not whole");
    if (!wanted) return NULL;
    OPC_CHECK(opc_check_symmetric(opc_input(p, place), opc_is_float(&p->output) ? OPC_FLOAT32 : OPC_INT8));
    return opc_is_matrix(opc_input(p, place), rows, columns) ? NULL : "weights have the wrong shape";
}

static opc_fault check_gate(const opc_params *p, int32_t gate) {
    const bool is_float = opc_is_float(&p->output), wanted = gate != INPUT_GATE || !is_float || has_gate(p, gate);
    const bool peepholes = is_float && opc_has_input(p, peephole_of(FORGET_GATE));
    const bool norms = is_float && opc_has_input(p, NORM + FORGET_GATE);
    const int32_t units = units_of(p), wide = p->output.dtype == OPC_INT8 ? OPC_INT32 : OPC_INT64;
    OPC_CHECK(check_matrix(p, WEIGHTS + gate, wanted, units, p->inputs[X].shape[2]));
    OPC_CHECK(check_matrix(p, RECURRENT + gate, wanted, units, width_of(p)));
    OPC_CHECK(check_vector(p, BIAS + gate, wanted, units, is_float ? OPC_FLOAT32 : wide));
    OPC_CHECK(check_vector(p, NORM + gate, wanted && norms, units, OPC_FLOAT32));
    return gate == CELL_GATE ? NULL : check_vector(p, peephole_of(gate), wanted && peepholes, units, OPC_FLOAT32);
}

static opc_fault check_states(const opc_params *p) {
    const opc_tensor *x = &p->inputs[X], *hidden = opc_input(p, HIDDEN), *cell = opc_input(p, CELL), *y = &p->output;
    OPC_CHECK(opc_check_signed_arithmetic(x, hidden));
    OPC_CHECK(opc_check_symmetric(cell, opc_is_float(x) ? OPC_FLOAT32 : OPC_INT16));
    OPC_CHECK(opc_check_stored_alike(hidden, y));
    OPC_CHECK(opc_check_stored_alike(hidden, &p->outputs[1]));
    OPC_CHECK(opc_check_stored_alike(cell, &p->outputs[2]));
    OPC_REQUIRE(x->rank == 3 && hidden->rank == 2 && cell->rank == 2, "the input has three axes, and a state two");
    const int32_t batches = x->shape[opc_int(p, "time_major") ? 1 : 0];
    OPC_REQUIRE(hidden->shape[0] == batches && cell->shape[0] == batches, "a state needs a row for each sequence");
    OPC_REQUIRE(opc_same_shape(hidden, &p->outputs[1]) && opc_same_shape(cell, &p->outputs[2]), OPC_WRONG_OUTPUT_SHAPE);
    opc_tensor sequence = *x;
    sequence.shape[2] = width_of(p);
    return opc_same_shape(y, &sequence) ? NULL : OPC_WRONG_OUTPUT_SHAPE;
}

static opc_fault check_quantized(const opc_params *p) {
    const float scale = opc_input(p, CELL)->scale, clip = opc_real(p, "cell_clip");
    OPC_REQUIRE(cell_bits(p) >= 9 && cell_bits(p) <= 15 && scale == ldexpf(1, -cell_bits(p)),
                "the cell state's scale is a power of two from 2^-15 to 2^-9");
    OPC_REQUIRE(clip == 0 || clip >= scale, "the cell clip is less than one step");
    return opc_word_is(p, "activation", "tanh") ? NULL : "a quantized cell's activation is tanh";
}

static opc_fault check(const opc_params *p) {
    OPC_REQUIRE(p->output_count == 3, "wrong number of outputs");
    OPC_CHECK(check_states(p));
    for (int32_t gate = 0; gate < GATE_COUNT; gate++) OPC_CHECK(check_gate(p, gate));
    const bool projects = opc_is_float(&p->output) && opc_has_input(p, PROJECTION);
    OPC_CHECK(check_matrix(p, PROJECTION, projects, width_of(p), units_of(p)));
    const bool biased = projects && opc_has_input(p, PROJECTION_BIAS);
    OPC_CHECK(check_vector(p, PROJECTION_BIAS, biased, width_of(p), OPC_FLOAT32));
    OPC_REQUIRE(projects || width_of(p) == units_of(p), "without a projection, the two states have one shape");
    return opc_is_float(&p->output) ? NULL : check_quantized(p);
}

/* One time step of one sequence. The numbers say where its rows start. */
typedef struct {
    const opc_params *p;
    const opc_buffers *b;
    const void *hidden_data; /* the input at first, and then the output */
    int32_t x, hidden, cell, output;
} step;

/* In real numbers. */

static double entry(const step *s, int32_t place, int32_t i) {
    return opc_has_input(s->p, place) ? ((const float *)opc_input_data(s->b, place))[i] : 0;
}

static double products(const step *s, int32_t gate, int32_t unit) {
    const double sum = opc_real_dot(s->p, s->b, WEIGHTS + gate, unit, s->b->inputs[X], s->x) +
                       opc_real_dot(s->p, s->b, RECURRENT + gate, unit, s->hidden_data, s->hidden);
    if (gate == CELL_GATE || !opc_has_input(s->p, peephole_of(gate))) return sum;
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
    return opc_word_is(p, "activation", "tanh") ? tanh(x) : opc_clamp_real(x, opc_named_activation_ends(p));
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

static void put_real_hidden(const step *s) {
    const float *cell = (const float *)s->b->outputs[2] + s->cell;
    float *y = (float *)s->b->output + s->output;
    const int32_t units = units_of(s->p), projected = opc_has_input(s->p, PROJECTION) ? width_of(s->p) : 0;
    const moments output = moments_of(s, OUTPUT_GATE);
    for (int32_t i = 0; i < projected; i++) y[i] = (float)entry(s, PROJECTION_BIAS, i);
    for (int32_t unit = 0; unit < units; unit++) {
        const double emitted = real_gate(s, OUTPUT_GATE, unit, output) * activated(s->p, cell[unit]);
        if (!projected) y[unit] = (float)emitted;
        for (int32_t i = 0; i < projected; i++) y[i] = (float)(y[i] + entry(s, PROJECTION, i * units + unit) * emitted);
    }
    for (int32_t i = 0; i < projected; i++) y[i] = clipped(y[i], opc_real(s->p, "projection_clip"));
}

/* In integers. A gate's sum is in Q12, and the gate in Q15. */

static int64_t saturated(int64_t x) { return opc_clamp(x, INT16_MIN, INT16_MAX); }

static int64_t in_q12(const opc_params *p, int64_t sum, int32_t source, int32_t matrix) {
    const opc_rescale m = opc_rescale_of(ldexp((double)opc_input(p, source)->scale * opc_input(p, matrix)->scale, 12));
    return saturated(p->output.dtype == OPC_INT16 ? opc_rescale_16_bit(sum, m) : opc_rescale_double_rounding(sum, m));
}

static int64_t integer_gate(const step *s, int32_t gate, int32_t unit) {
    const opc_params *p = s->p;
    const int64_t bias = opc_load(opc_input(p, BIAS + gate), opc_input_data(s->b, BIAS + gate), unit);
    const int64_t of_x = opc_integer_dot(p, s->b, WEIGHTS + gate, unit, &p->inputs[X], s->b->inputs[X], s->x);
    const int64_t of_hidden = opc_integer_dot(p, s->b, RECURRENT + gate, unit, &p->output, s->hidden_data, s->hidden);
    const int64_t sum =
        saturated(in_q12(p, of_x + bias, X, WEIGHTS + gate) + in_q12(p, of_hidden, HIDDEN, RECURRENT + gate));
    const opc_logistic_table *table = s->b->scratch;
    return gate == CELL_GATE ? opc_tanh_from_table(table, 3 * sum) : opc_logistic_from_table(table, 3 * sum);
}

static int64_t times(int64_t x, double real) { return opc_rescale_double_rounding(x, opc_rescale_of(real)); }

static void integer_step(const step *s) {
    const opc_tensor *y = &s->p->output;
    int16_t *cell = (int16_t *)s->b->outputs[2] + s->cell;
    const int bits = cell_bits(s->p);
    const int64_t limit = (int64_t)fmin(ldexp(opc_real(s->p, "cell_clip"), bits), INT16_MAX);
    for (int32_t unit = 0; unit < units_of(s->p); unit++) {
        const int64_t kept = times(integer_gate(s, FORGET_GATE, unit) * cell[unit], ldexp(1, -15));
        const int64_t fresh = integer_gate(s, INPUT_GATE, unit) * integer_gate(s, CELL_GATE, unit);
        const int64_t sum = saturated(kept + times(fresh, ldexp(1, bits - 30)));
        cell[unit] = (int16_t)(limit ? opc_clamp(sum, -limit, limit) : sum);
        const int64_t squashed = opc_tanh_from_table(s->b->scratch, opc_shift_half_up(3 * cell[unit], bits - 12));
        const int64_t emitted = times(integer_gate(s, OUTPUT_GATE, unit) * squashed, ldexp(1, -30) / y->scale);
        opc_store(y, s->b->output, s->output + unit, y->zero_point + emitted, opc_range_of(y->dtype));
    }
}

static void run(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *x = &p->inputs[X], *cell = opc_input(p, CELL);
    const int32_t batches = cell->shape[0], steps = x->shape[0] * x->shape[1] / batches, width = width_of(p);
    if (!opc_is_float(x)) opc_fill_logistic_table(b->scratch);
    opc_copy(cell, b->outputs[2], 0, opc_input_data(b, CELL), 0, cell->size);
    for (int32_t batch = 0; batch < batches; batch++) {
        step s = {p, b, opc_input_data(b, HIDDEN), .hidden = batch * width, .cell = batch * units_of(p)};
        for (int32_t t = 0; t < steps; t++) {
            const int32_t row = opc_int(p, "time_major") ? t * batches + batch : batch * steps + t;
            s.x = row * x->shape[2];
            s.output = row * width;
            if (opc_is_float(x)) {
                update_real_cell(&s);
                put_real_hidden(&s);
            } else {
                integer_step(&s);
            }
            s.hidden_data = b->output;
            s.hidden = s.output;
        }
        opc_copy(&p->output, b->outputs[1], batch * width, b->output, s.output, width);
    }
}

const opc_operator opc_lstm = {
    .names = OPC_NAMES("lstm"),
    .min_inputs = NORM,
    .max_inputs = NORM + GATE_COUNT,
    .several_outputs = true,
    .dtypes_by_name = OPC_DTYPES_OR_ABSENT,
    .check = check,
    .run = run,
    .scratch_bytes = sizeof(opc_logistic_table),
};
