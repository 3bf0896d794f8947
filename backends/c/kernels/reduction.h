/* What the operators that work along axes share. */
#ifndef OPC_REDUCTION_H
#define OPC_REDUCTION_H

#include "view.h"

/* For a total of the input's dtype, where narrow integers are quantized and wide ones plain. */
opc_fault opc_check_total_types(const opc_tensor *x, const opc_tensor *y);

/* For an operator that comes by name with `axes` and `keep_dims`: check those, and the output's shape. */
opc_fault opc_check_reduced_axes(const opc_params *p);

/* Add to two empty views the axes that stay, which give each result's first term, and the axes of its terms. */
void opc_divide_axes(const opc_params *p, opc_view *results, opc_view *terms);

/* The index of the first element of row `i`, of the rows along this axis. */
static inline int32_t opc_row_start(opc_axis axis, int32_t i) {
    return i / axis.step * axis.length * axis.step + i % axis.step;
}

#endif
