/* What the parts of lstm share. The hidden state of a step is read from the step before it in the output, and the cell
 * state is updated in its own output, so no gate has to be stored. */
#ifndef OPC_LSTM_H
#define OPC_LSTM_H

#include "recurrent.h"

enum { INPUT_GATE, FORGET_GATE, CELL_GATE, OUTPUT_GATE, GATE_COUNT };

/* Places among the inputs. WEIGHTS, RECURRENT, BIAS and NORM are each the first of four, one for each gate. */
enum { X, WEIGHTS, RECURRENT = 5, PEEPHOLE = 9, BIAS = 12, PROJECTION = 16, PROJECTION_BIAS, HIDDEN, CELL, NORM };

static inline int32_t peephole_of(int32_t gate) { return PEEPHOLE + (gate == OUTPUT_GATE ? 2 : gate); }
static inline bool has_gate(const opc_params *p, int32_t gate) { return opc_has_input(p, WEIGHTS + gate); }
static inline int32_t units_of(const opc_params *p) { return opc_input(p, CELL)->shape[1]; }
static inline int32_t width_of(const opc_params *p) { return opc_input(p, HIDDEN)->shape[1]; }

/* The bits after the point, of a cell state whose scale is a power of two. */
static inline int cell_bits(const opc_params *p) { return -ilogbf(opc_input(p, CELL)->scale); }

static inline bool has_peephole(const opc_params *p, int32_t gate) {
    return gate != CELL_GATE && opc_has_input(p, peephole_of(gate));
}

/* One time step of one sequence. The numbers say where its rows start. */
typedef struct {
    const opc_params *p;
    const opc_buffers *b;
    const void *hidden_data; /* the input at first, and then the output */
    int32_t x, hidden, cell, output;
} step;

void opc_real_lstm_step(const step *s);

/* It needs the logistic table in the scratch memory. */
void opc_integer_lstm_step(const step *s);

#endif
