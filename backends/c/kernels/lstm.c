/* lstm: a long short-term memory layer over a sequence. */
#include "lstm.h"

#include "sigmoid.h"

static int32_t weights_dtype(const opc_params *p) {
    return opc_is_float(&p->output) && opc_is_float(&p->inputs[WEIGHTS + FORGET_GATE]) ? OPC_FLOAT32 : OPC_INT8;
}

static int32_t bias_dtype(const opc_params *p) {
    return opc_is_float(&p->output) ? OPC_FLOAT32 : p->output.dtype == OPC_INT8 ? OPC_INT32 : OPC_INT64;
}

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
    OPC_CHECK(opc_check_symmetric(opc_input(p, place), weights_dtype(p)));
    return opc_is_matrix(opc_input(p, place), rows, columns) ? NULL : "weights have the wrong shape";
}

static opc_fault check_gate(const opc_params *p, int32_t gate) {
    const bool is_float = opc_is_float(&p->output), wanted = gate != INPUT_GATE || has_gate(p, gate);
    const bool peepholes = has_peephole(p, FORGET_GATE), norms = opc_has_input(p, NORM + FORGET_GATE);
    OPC_REQUIRE(p->output.dtype != OPC_INT16 || (wanted && !peepholes && !norms), "int16 has only the four gates");
    const int32_t units = units_of(p);
    OPC_CHECK(check_matrix(p, WEIGHTS + gate, wanted, units, p->inputs[X].shape[2]));
    OPC_CHECK(check_matrix(p, RECURRENT + gate, wanted, units, width_of(p)));
    OPC_CHECK(check_vector(p, BIAS + gate, wanted, units, bias_dtype(p)));
    OPC_CHECK(check_vector(p, NORM + gate, wanted && norms, units, is_float ? OPC_FLOAT32 : OPC_INT16));
    if (gate == CELL_GATE) return NULL;
    return check_vector(p, peephole_of(gate), wanted && peepholes, units, is_float ? weights_dtype(p) : OPC_INT16);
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
    const bool projects = p->output.dtype != OPC_INT16 && opc_has_input(p, PROJECTION);
    OPC_CHECK(check_matrix(p, PROJECTION, projects, width_of(p), units_of(p)));
    const bool biased = projects && opc_has_input(p, PROJECTION_BIAS);
    OPC_CHECK(check_vector(p, PROJECTION_BIAS, biased, width_of(p), bias_dtype(p)));
    OPC_REQUIRE(projects || width_of(p) == units_of(p), "without a projection, the two states have one shape");
    return opc_is_float(&p->output) ? NULL : check_quantized(p);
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
            if (opc_is_float(x)) opc_real_lstm_step(&s);
            else opc_integer_lstm_step(&s);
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
