#include "reduction.h"

opc_fault opc_check_total_types(const opc_tensor *x, const opc_tensor *y) {
    OPC_REQUIRE(y->dtype == x->dtype, "the output must have the input's dtype");
    if (!opc_is_narrow(x)) {
        return opc_is_quantized(x) || opc_is_quantized(y) ? "only narrow integers have a scale here" : NULL;
    }
    OPC_CHECK(opc_check_quantized(x));
    return opc_check_quantized(y);
}

opc_fault opc_check_reduced_axes(const opc_params *p) {
    OPC_REQUIRE(opc_count(p, "axes") >= 1, "a reduction needs an axis");
    for (int32_t i = 0; i < opc_count(p, "axes"); i++) {
        OPC_REQUIRE(opc_has_axis(&p->inputs[0], opc_ints(p, "axes")[i]), "there is no such axis");
    }
    opc_view results = {0}, terms = {0};
    opc_divide_axes(p, &results, &terms);
    return opc_has_shape_of(&p->output, &results) ? NULL : OPC_WRONG_OUTPUT_SHAPE;
}

void opc_divide_axes(const opc_params *p, opc_view *results, opc_view *terms) {
    const opc_tensor *x = &p->inputs[0];
    bool reduced[OPC_MAX_RANK] = {false};
    for (int32_t i = 0; i < opc_count(p, "axes"); i++) reduced[opc_resolve_axis(x, opc_ints(p, "axes")[i])] = true;
    for (int32_t axis = 0; axis < x->rank; axis++) {
        opc_add_axis(reduced[axis] ? terms : results, opc_axis_at(x, axis));
        if (reduced[axis] && opc_int(p, "keep_dims")) opc_add_axis(results, (opc_axis){.length = 1});
    }
}
