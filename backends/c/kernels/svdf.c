/* svdf: each filter appends a weighted sum of the features to its memory, and each unit weighs its filters' memories. */
#include "recurrent.h"

enum { X, FEATURE_WEIGHTS, TIME_WEIGHTS, BIAS, STATE, INPUT_COUNT };

static opc_fault check_types(const opc_params *p) {
    const opc_tensor *x = &p->inputs[X], *state = &p->inputs[STATE];
    OPC_REQUIRE(x->dtype != OPC_INT16, "the operator takes float32 or int8");
    OPC_CHECK(opc_check_signed_arithmetic(x, &p->output));
    OPC_CHECK(opc_check_signed_arithmetic(state, &p->outputs[1]));
    OPC_CHECK(opc_check_stored_alike(state, &p->outputs[1]));
    OPC_REQUIRE(opc_is_float(state) == opc_is_float(x), "the state and the input are both floats, or neither is");
    OPC_CHECK(opc_check_symmetric(&p->inputs[FEATURE_WEIGHTS], opc_is_dynamic_range(p) ? OPC_INT8 : x->dtype));
    OPC_CHECK(opc_check_symmetric(&p->inputs[TIME_WEIGHTS], opc_is_dynamic_range(p) ? OPC_INT8 : state->dtype));
    const int32_t bias_dtype = opc_is_float(x) ? OPC_FLOAT32 : OPC_INT32;
    return !opc_has_input(p, BIAS) || p->inputs[BIAS].dtype == bias_dtype ? NULL : "the bias has the wrong dtype";
}

static opc_fault check(const opc_params *p) {
    const opc_tensor *x = &p->inputs[X], *time = &p->inputs[TIME_WEIGHTS];
    OPC_REQUIRE(p->output_count == 2, "wrong number of outputs");
    OPC_CHECK(check_types(p));
    OPC_REQUIRE(x->rank == 2 && time->rank == 2, "the input and the time weights have two axes");
    const int32_t batches = x->shape[0], filters = time->shape[0], rank = opc_int(p, "rank");
    OPC_REQUIRE(rank >= 1 && filters % rank == 0, "the rank does not divide the number of filters");
    OPC_REQUIRE(opc_is_matrix(&p->inputs[FEATURE_WEIGHTS], filters, x->shape[1]), "the weights do not fit");
    OPC_REQUIRE(!opc_has_input(p, BIAS) || opc_is_vector(&p->inputs[BIAS], filters / rank), "the bias does not fit");
    OPC_REQUIRE(opc_is_matrix(&p->inputs[STATE], batches, time->size), "the state does not fit");
    OPC_REQUIRE(opc_same_shape(&p->inputs[STATE], &p->outputs[1]), OPC_WRONG_OUTPUT_SHAPE);
    return opc_is_matrix(&p->output, batches, filters / rank) ? NULL : OPC_WRONG_OUTPUT_SHAPE;
}

static opc_rescale rescale_of(const opc_tensor *values, const opc_tensor *weights, const opc_tensor *result) {
    return opc_rescale_of((double)values->scale * weights->scale / result->scale);
}

/* Move one filter's memory on by a step. */
static void remember(const opc_params *p, const opc_buffers *b, int32_t batch, int32_t filter) {
    const opc_tensor *x = &p->inputs[X], *state = &p->inputs[STATE];
    const int32_t memory = p->inputs[TIME_WEIGHTS].shape[1], features = batch * x->shape[1];
    const int32_t oldest = batch * state->shape[1] + filter * memory, newest = oldest + memory - 1;
    opc_copy(state, b->outputs[1], oldest, b->inputs[STATE], oldest + 1, memory - 1);
    if (opc_is_float(x)) {
        ((float *)b->outputs[1])[newest] = (float)opc_real_dot(p, b, FEATURE_WEIGHTS, filter, b->inputs[X], features);
        return;
    }
    const int64_t sum = opc_integer_dot(p, b, FEATURE_WEIGHTS, filter, x, b->inputs[X], features);
    const int64_t scaled = opc_rescale_double_rounding(sum, rescale_of(x, &p->inputs[FEATURE_WEIGHTS], state));
    opc_store(state, b->outputs[1], newest, state->zero_point + scaled, opc_range_of(state->dtype));
}

static void put_real(const opc_params *p, const opc_buffers *b, int32_t batch, int32_t unit) {
    const opc_tensor *time = &p->inputs[TIME_WEIGHTS];
    const int32_t rank = opc_int(p, "rank");
    double sum = opc_has_input(p, BIAS) ? ((const float *)b->inputs[BIAS])[unit] : 0;
    const float *memories = (const float *)b->outputs[1] + batch * time->size;
    const int32_t terms = rank * time->shape[1];
    for (int32_t i = unit * terms; i < (unit + 1) * terms; i++) {
        sum += opc_real_entry(p, b, TIME_WEIGHTS, i) * memories[i];
    }
    ((float *)b->output)[batch * p->output.shape[1] + unit] = opc_activate(p, (float)sum);
}

static void put_integer(const opc_params *p, const opc_buffers *b, int32_t batch, int32_t unit) {
    const opc_tensor *time = &p->inputs[TIME_WEIGHTS], *state = &p->inputs[STATE], *y = &p->output;
    const int32_t rank = opc_int(p, "rank");
    int64_t sum = opc_has_input(p, BIAS) ? ((const int32_t *)b->inputs[BIAS])[unit] : 0;
    for (int32_t filter = unit * rank; filter < (unit + 1) * rank; filter++) {
        const int32_t oldest = batch * time->size + filter * time->shape[1];
        sum += opc_integer_dot(p, b, TIME_WEIGHTS, filter, state, b->outputs[1], oldest);
    }
    const int64_t scaled = opc_rescale_double_rounding(sum, rescale_of(state, time, y));
    opc_store(y, b->output, batch * y->shape[1] + unit, y->zero_point + scaled, opc_activation_range(p));
}

static void run(const opc_params *p, const opc_buffers *b) {
    for (int32_t batch = 0; batch < p->output.shape[0]; batch++) {
        for (int32_t filter = 0; filter < p->inputs[TIME_WEIGHTS].shape[0]; filter++) remember(p, b, batch, filter);
        for (int32_t unit = 0; unit < p->output.shape[1]; unit++) {
            if (opc_is_float(&p->output)) put_real(p, b, batch, unit);
            else put_integer(p, b, batch, unit);
        }
    }
}

const opc_operator opc_svdf = {
    .names = OPC_NAMES("svdf"),
    .min_inputs = INPUT_COUNT,
    .max_inputs = INPUT_COUNT,
    .several_outputs = true,
    .dtypes_by_name = OPC_DTYPES_OR_ABSENT,
    .check = check,
    .run = run,
};
