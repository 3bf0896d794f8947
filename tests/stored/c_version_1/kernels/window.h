/* The geometry of pools and convolutions. There are always three spatial axes; one that is absent has length 1. */
#ifndef OPC_WINDOW_H
#define OPC_WINDOW_H

#include "padding.h"

/* A window's way along one axis of the input. */
typedef struct {
    opc_axis input;
    int32_t kernel, stride, dilation, pad_mode;
    int64_t before, after;
} opc_sweep;

typedef struct {
    opc_sweep sweeps[3];
    opc_axis input_batch, input_channels;
    opc_axis output_batch, output_channels, output_spatial[3];
} opc_geometry;

/* An output element, by its axes. */
typedef struct {
    int32_t batch, channel, spatial[3];
} opc_place;

opc_fault opc_check_geometry(const opc_params *p, const int32_t kernel[3], int32_t output_channels);
opc_geometry opc_geometry_of(const opc_params *p, const int32_t kernel[3]);
opc_place opc_place_of(const opc_geometry *g, int32_t output_index);

/* The index along an axis that a tap of a window reads, or OPC_FILLED or OPC_ABSENT. */
static inline int32_t opc_tap_index(const opc_sweep *s, int32_t window, int32_t tap) {
    const int64_t position = (int64_t)window * s->stride + (int64_t)tap * s->dilation - s->before;
    if (position >= s->input.length + s->after) return OPC_ABSENT; /* only rounding up reaches this far */
    return opc_padded_index(s->pad_mode, s->input.length, position);
}

/* The input element that a tap of an output element's window reads in a channel, or OPC_FILLED or OPC_ABSENT. */
static inline int32_t opc_tap_source(const opc_geometry *g, const opc_place *at, int32_t channel,
                                     const int32_t tap[3]) {
    int32_t source = at->batch * g->input_batch.step + channel * g->input_channels.step;
    for (int axis = 0; axis < 3; axis++) {
        const opc_sweep *s = &g->sweeps[axis];
        source = opc_advance(source, opc_tap_index(s, at->spatial[axis], tap[axis]), s->input.step);
    }
    return source;
}

/* Count through a window's taps from {0, 0, 0}, width fastest. False after the last. */
static inline bool opc_next_tap(const opc_geometry *g, int32_t tap[3]) {
    for (int axis = OPC_WIDTH; axis >= OPC_DEPTH; axis--) {
        if (++tap[axis] < g->sweeps[axis].kernel) return true;
        tap[axis] = 0;
    }
    return false;
}

#endif
