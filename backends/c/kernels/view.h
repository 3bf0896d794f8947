/* Views, which walk some of a tensor's elements in some order, and the lists of axes that describe them. */
#ifndef OPC_VIEW_H
#define OPC_VIEW_H

#include "tensor.h"

/* The dtypes of operators that only copy elements. */
#define OPC_COPIED_DTYPES (OPC_EVERY_DTYPE & ~OPC_DTYPE(OPC_INT4))

typedef struct {
    int32_t start; /* the index of the first element */
    int32_t rank;
    opc_axis axes[OPC_MAX_RANK]; /* outermost first; a step may be negative */
} opc_view;

/* An axis of a tensor, by its number from 0. */
opc_axis opc_axis_at(const opc_tensor *t, int32_t axis);

static inline void opc_add_axis(opc_view *view, opc_axis axis) { view->axes[view->rank++] = axis; }

int32_t opc_view_size(const opc_view *view);
bool opc_has_shape_of(const opc_tensor *t, const opc_view *view);

/* The tensor's index of the view's element `i`. */
int32_t opc_view_index(const opc_view *view, int32_t i);

/* Fill the output from a view of the first input. */
void opc_copy_view(const opc_params *p, const opc_buffers *b, const opc_view *view);

/* A negative axis counts from the end. */
static inline int32_t opc_resolve_axis(const opc_tensor *t, int32_t axis) { return axis < 0 ? axis + t->rank : axis; }
static inline bool opc_has_axis(const opc_tensor *t, int32_t axis) { return axis >= -t->rank && axis < t->rank; }

opc_fault opc_check_axis_list(const opc_tensor *t, const opc_list *axes);
bool opc_lists_axis(const opc_tensor *t, const opc_list *axes, int32_t axis);

#endif
