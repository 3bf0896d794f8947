#include "view.h"

opc_axis opc_axis_at(const opc_tensor *t, int32_t axis) {
    int32_t step = 1;
    for (int32_t inner = axis + 1; inner < t->rank; inner++) step *= t->shape[inner];
    return (opc_axis){t->shape[axis], step};
}

int32_t opc_view_size(const opc_view *view) {
    int32_t size = 1;
    for (int32_t axis = 0; axis < view->rank; axis++) size *= view->axes[axis].length;
    return size;
}

bool opc_has_shape_of(const opc_tensor *t, const opc_view *view) {
    bool same = t->rank == view->rank;
    for (int32_t axis = 0; axis < view->rank; axis++) same = same && t->shape[axis] == view->axes[axis].length;
    return same;
}

int32_t opc_view_index(const opc_view *view, int32_t i) {
    int32_t index = view->start;
    for (int32_t axis = view->rank - 1; axis >= 0; axis--) {
        index += i % view->axes[axis].length * view->axes[axis].step;
        i /= view->axes[axis].length;
    }
    return index;
}

void opc_copy_view(const opc_params *p, const opc_buffers *b, const opc_view *view) {
    for (int32_t i = 0; i < p->output.size; i++) {
        opc_copy(&p->output, b->output, i, b->inputs[0], opc_view_index(view, i), 1);
    }
}

opc_fault opc_check_axis_list(const opc_tensor *t, const opc_list *axes) {
    for (int32_t i = 0; i < axes->count; i++) OPC_REQUIRE(opc_has_axis(t, axes->values[i]), "there is no such axis");
    return NULL;
}

bool opc_lists_axis(const opc_tensor *t, const opc_list *axes, int32_t axis) {
    for (int32_t i = 0; i < axes->count; i++) {
        if (opc_resolve_axis(t, axes->values[i]) == axis) return true;
    }
    return false;
}
