/* strided_slice: x[begin:end:stride] along each axis, as in Python, or x[begin] along one that shrinks. */
#include "view.h"

typedef struct {
    int32_t first, count;
} run_of_indices;

static int64_t from_start(int64_t index, int32_t length) { return index < 0 ? index + length : index; }

static run_of_indices slice_of(const opc_params *p, int32_t axis) {
    const int32_t length = p->inputs[0].shape[axis];
    const int64_t stride = p->strides.values[axis];
    const int64_t least = stride > 0 ? 0 : -1; /* going backwards, a slice may end just before the first element */
    const int64_t begin = opc_clamp(from_start(p->begin.values[axis], length), least, least + length);
    const int64_t end = opc_clamp(from_start(p->end.values[axis], length), least, least + length);
    const int64_t distance = stride > 0 ? end - begin : begin - end, pace = stride > 0 ? stride : -stride;
    return (run_of_indices){(int32_t)begin, distance > 0 ? (int32_t)((distance + pace - 1) / pace) : 0};
}

static bool shrinks(const opc_params *p, int32_t axis) { return opc_lists_axis(&p->inputs[0], &p->shrink_axes, axis); }

static opc_view sliced(const opc_params *p) {
    opc_view view = {0};
    for (int32_t axis = 0; axis < p->inputs[0].rank; axis++) {
        const opc_axis whole = opc_axis_at(&p->inputs[0], axis);
        if (shrinks(p, axis)) {
            view.start += (int32_t)from_start(p->begin.values[axis], whole.length) * whole.step;
        } else {
            const run_of_indices slice = slice_of(p, axis);
            const int32_t stride = slice.count > 1 ? p->strides.values[axis] : 0; /* one never taken may be huge */
            view.start += slice.first * whole.step;
            opc_add_axis(&view, (opc_axis){slice.count, stride * whole.step});
        }
    }
    return view;
}

static opc_fault check_axis(const opc_params *p, int32_t axis) {
    const int32_t length = p->inputs[0].shape[axis], begin = p->begin.values[axis];
    OPC_REQUIRE(p->strides.values[axis] != 0, "a stride cannot be 0");
    if (!shrinks(p, axis)) return slice_of(p, axis).count > 0 ? NULL : "a slice is empty";
    OPC_REQUIRE(p->strides.values[axis] > 0, "an axis that shrinks needs a positive stride");
    return begin >= -length && begin < length ? NULL : "begin is outside an axis that shrinks";
}

static opc_fault check(const opc_params *p) {
    const opc_tensor *x = &p->inputs[0];
    OPC_CHECK(opc_check_stored_alike(x, &p->output));
    OPC_REQUIRE(x->rank >= 1, "strided_slice needs an axis");
    OPC_REQUIRE(p->begin.count == x->rank && p->end.count == x->rank && p->strides.count == x->rank,
                "begin, end and strides need one entry for each axis");
    OPC_CHECK(opc_check_axis_list(x, &p->shrink_axes));
    for (int32_t axis = 0; axis < x->rank; axis++) OPC_CHECK(check_axis(p, axis));
    const opc_view view = sliced(p);
    return opc_has_shape_of(&p->output, &view) ? NULL : OPC_WRONG_OUTPUT_SHAPE;
}

static void run(const opc_params *p, const opc_buffers *b) {
    const opc_view view = sliced(p);
    opc_copy_view(p, b, &view);
}

const opc_operator opc_strided_slice = {
    .names = OPC_NAMES("strided_slice"),
    .min_inputs = 1,
    .max_inputs = 1,
    .dtypes_by_name = OPC_COPIED_DTYPES,
    .check = check,
    .run = run,
};
