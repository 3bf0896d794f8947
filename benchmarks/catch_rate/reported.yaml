# Faults from public bug reports and fixes, planted in the C kernels. The patches are model-written and copy no code.
# Each has the trigger of the reported bug, as far as these kernels can express it, and the same kind of wrong result.
# Where a report gives only the trigger, the patch chooses the wrong values.
#
# Under each kind, an entry has a `source` and a `patch`, which is written as in faults.yaml. In a replacement, $name
# stands for one of these conditions.
conditions:
  int8: p->output.dtype == OPC_INT8
  float: opc_is_float(&p->output)
  nhwc: p->inputs[0].layout == OPC_LAYOUT_NHWC
  int8_conv: >-
    p->output.dtype == OPC_INT8 && p->pad_mode == OPC_PAD_ZERO && p->inputs[0].layout == OPC_LAYOUT_NHWC &&
    p->inputs[1].layout == OPC_LAYOUT_OHWI && p->inputs[1].shape[3] == p->inputs[0].shape[3]
  int8_depthwise: >-
    p->output.dtype == OPC_INT8 && p->pad_mode == OPC_PAD_ZERO && p->inputs[0].layout == OPC_LAYOUT_NHWC &&
    p->inputs[1].layout == OPC_LAYOUT_1HWO
  undilated: p->windows[1].dilation == 1 && p->windows[2].dilation == 1
  unit_stride: p->windows[1].stride == 1 && p->windows[2].stride == 1
  one_output_per_channel: p->output.shape[3] == p->inputs[0].shape[3]
  clipped_nhwc: p->pad_mode == OPC_PAD_CLIPPED && p->inputs[0].layout == OPC_LAYOUT_NHWC
  float_or_uint8: (opc_is_float(&p->output) || p->output.dtype == OPC_UINT8)

faults:
  special path for a shape:
    the one-row conv takes a filter of several rows:
      source: https://github.com/ARM-software/CMSIS-NN/commit/7b3edd346def760c8f067f347aeedfde753aada7
      patch:
        - conv.c
        - const convolution c = {f, g, f.outputs.length / groups};
        - convolution c = {f, g, f.outputs.length / groups};
          if ($int8_conv && g.sweeps[1].input.length == 1 && p->output.shape[2] % 4 == 0 && g.sweeps[2].dilation == 1) {
            c.filter.outputs.step = f.rows.step; c.geometry.sweeps[1].kernel = 1; c.geometry.sweeps[1].before = 0; }
    conv steps too far from the third batch on:
      source: https://github.com/ARM-software/CMSIS-NN/commit/fa473e44ac1faa98a3b0c89f468bd7cf5869c31c
      patch:
        - conv.c
        - const int64_t sum = sum_integers(p, b, c, fill, &at);
        - opc_place from = at; if ($int8_conv) from.batch = at.batch * (at.batch + 1) / 2;
          const int64_t sum = sum_integers(p, b, c, fill, &from);
    every second depthwise pixel reads the first four channels:
      source: https://github.com/ARM-software/CMSIS-NN/commit/64f2d6647bb3de1f0b7fa81e73fb949ea637155b
      patch:
        - conv.c
        - opc_load(x, b->inputs[0], source + i * channel_step)
        - opc_load(x, b->inputs[0], source + i * channel_step -
          ($int8_depthwise && $one_output_per_channel && $undilated && channel < x->shape[3] / 4 * 4) *
          ((at->spatial[1] * p->output.shape[2] + at->spatial[2]) % 2) * (channel / 4 * 4))
    softmax writes every row over the first:
      source: https://github.com/ARM-software/CMSIS-NN/commit/c5c2bf3e7650ea5894c4524f8ecf6d1020939ca5
      patch:
        - softmax.c
        - opc_store(y, b->output, i,
        - opc_store(y, b->output, i - (x->dtype == OPC_INT8) * start,
    pools compute only the first batch:
      source: https://github.com/tensorflow/tflite-micro/commit/63819227bca7e1e17bb1f411bed408d8612f50ab
      patch:
        - pool.c
        - opc_store(&p->output, y, i,
        - if (!($clipped_nhwc && p->output.dtype != OPC_UINT8 && opc_place_of(g, i).batch > 0)) @
    resize_nearest ignores half_pixel_centers:
      source: https://github.com/tensorflow/tflite-micro/pull/3279
      patch: [resize.c, "(p->half_pixel_centers ? 0.5f : 0)", "0"]
    per-channel fully_connected takes the output's first two axes for all:
      source: https://github.com/google-ai-edge/LiteRT/commit/6cb9b60b3b12dd5cfcf2b3ddc84284f5cc62b924
      patch:
        - fully_connected.c
        - const opc_range range = opc_activation_range(p);
        - >-
          @ opc_params flat = *p;
          if (p->inputs[1].scale_count > 1 && p->output.rank > 2) {
          outputs = p->output.shape[1]; flat.output.size = p->output.shape[0] * outputs; p = &flat; }
    a padded average pool as large as its input counts as global:
      source: https://github.com/google/XNNPACK/commit/1c8bc0cf9c2b177f2b7b6af8670e6b216c3ce668
      patch:
        - pool.c
        - const opc_geometry g = opc_geometry_of(p, kernel);
        - opc_geometry g = opc_geometry_of(p, kernel); opc_params global = *p;
          if (p->op == OPC_OP_AVG_POOL && $clipped_nhwc && $float_or_uint8 && $undilated &&
              kernel[1] == p->inputs[0].shape[1] && kernel[2] == p->inputs[0].shape[2]) {
            global.padding = OPC_PADDING_VALID; global.output.shape[1] = global.output.shape[2] = 1;
            global.output.size = p->output.shape[0] * p->output.shape[3]; p = &global; g = opc_geometry_of(p, kernel); }
    transpose drops the axis after two of length 1:
      source: https://github.com/google/XNNPACK/commit/da533e0114f2bf730f17853ae10556d84a3d1e89
      patch:
        - transpose.c
        - opc_copy_view(p, b, &view);
        - opc_view dropped = view;
          for (int k = 2; k < view.rank; k++) {
            if (view.axes[k - 2].length == 1 && view.axes[k - 1].length == 1) dropped.axes[k].step = 0; }
          opc_copy_view(p, b, &dropped);
    a slice of one column merges with the axis before it:
      source: https://github.com/google/XNNPACK/commit/9c256f62cc5bc766eb7cf368461e45a1ab581dec
      patch:
        - strided_slice.c
        - opc_copy_view(p, b, &view);
        - opc_view merged = view; const int32_t last = view.rank - 1; bool plain = last > 0 && p->shrink_axes.count == 0;
          for (int k = 0; k <= last; k++) plain = plain && p->strides.values[k] == 1;
          if (plain && view.axes[last].length == 1) {
            merged.start -= slice_of(p, last).first; merged.axes[last - 1].step = 1; }
          opc_copy_view(p, b, &merged);
    fully_connected keeps a stale sum on rows shorter than 8:
      source: https://github.com/espressif/esp-nn/commit/db4b05470cfed5b3e65ede75086f2640bc5538d1
      patch:
        - fully_connected.c
        - int64_t sum = 0;
        - >-
          int64_t sum = $int8 && length < 8 && i > 0 ? opc_load(&p->output, b->output, i - 1) : 0;
    channels-first 2x2 max pool goes wrong on rows shorter than 7:
      source: https://github.com/ARM-software/ComputeLibrary/issues/924
      patch:
        - pool.c
        - if (value > max) max = value;
        - if (!($int8 && p->inputs[0].layout == OPC_LAYOUT_NCHW && g->sweeps[2].input.length < 7 && $undilated &&
                g->sweeps[1].kernel == 2 && g->sweeps[2].kernel == 2 && g->sweeps[1].stride == 2 &&
                g->sweeps[2].stride == 2 && count > 0 && tap[OPC_WIDTH] == 1)) @

  vector tail:
    max pool compares only whole groups of four channels:
      source: https://github.com/ARM-software/CMSIS_5/issues/511
      patch:
        - pool.c
        - if (value > max) max = value;
        - if (!($int8 && $clipped_nhwc && count > 0 && at.channel >= g->input_channels.length / 4 * 4)) @
    1x1 conv misapplies the input offset after the last 16 channels:
      source: https://github.com/ARM-software/CMSIS-NN/commit/77e5d0324bb14902157a4e8e8101e2a38f934ee2
      patch:
        - conv.c
        - (value - x->zero_point)
        - (value - x->zero_point * !($int8_conv && $unit_stride && c->filter.rows.length * c->filter.columns.length == 1 &&
          x->shape[3] % 4 == 0 && p->output.shape[3] % 2 == 0 && i >= x->shape[3] / 16 * 16))

  narrow counter or index:
    transpose scatters with 8-bit offsets:
      source: https://github.com/ARM-software/CMSIS-NN/commit/42a38b4cd0e901bd90747ec13efb0d023fe789c6
      patch:
        - transpose.c
        - opc_copy_view(p, b, &view);
        - const int32_t *perm = p->perm.values; int k = 0; while (perm[k] != view.rank - 1) k++;
          const opc_axis lanes = opc_axis_at(&p->output, k);
          if ($int8 && (view.rank == 3 || (view.rank == 4 && (perm[0] != 0 || perm[1] != 1)))) {
            for (int32_t i = 0; i < p->output.size; i++) {
              const int32_t offset = i / lanes.step % lanes.length % 16 * lanes.step;
              opc_copy(&p->output, b->output, i - offset + (uint8_t)offset, b->inputs[0], opc_view_index(&view, i), 1); }
          } else @
    strided_slice runs on when index plus stride overflows:
      source: https://github.com/google-ai-edge/LiteRT/commit/b0f6c12088df229f6342f1af164caa66ffa7b010
      patch:
        - strided_slice.c
        - opc_copy_view(p, b, &view);
        - >-
          @ for (int32_t k = 0; k < p->inputs[0].rank; k++) {
          const run_of_indices slice = slice_of(p, k);
          if (!shrinks(p, k) && slice.first + (int64_t)slice.count * p->strides.values[k] > INT32_MAX)
          opc_copy(&p->output, b->output, p->output.size, b->inputs[0], 0, 1); }
    quantize finds each block of 4096 by the output's element size:
      source: https://github.com/google/XNNPACK/commit/354b2631fe14f7091bb40e21b8a97e61c6fbb6d0
      patch:
        - quantize.c
        - opc_quantize_value(y, input[i])
        - >-
          opc_quantize_value(y, input[opc_element_bytes(y->dtype) == 1 ? i / 4096 * 1024 + i % 4096 : i])

  narrow accumulator:
    softmax keeps the distance from the maximum in 8 bits:
      source: https://github.com/ARM-software/CMSIS-NN/commit/de79398a45cf3ea7381cf2aef9bd2f7f4cefa622
      patch:
        - softmax.c
        - sum += opc_shift_half_away(exp_8_bit(opc_load(x, b->inputs[0], i) - max, to_q26), 12);
        - const int8_t distance = (int8_t)(opc_load(x, b->inputs[0], i) - max);
          if ($int8) sum += opc_shift_half_away(exp_8_bit(opc_clamp(distance, INT8_MIN, 0), to_q26), 12); else @
    int16 fully_connected sums in 32 bits before its 64-bit bias:
      source: https://github.com/ARM-software/CMSIS_5/issues/1380
      patch:
        - fully_connected.c
        - opc_store(&p->output, b->output, i,
        - if (p->input_count == 3 && p->inputs[2].dtype == OPC_INT64 && p->inputs[1].scale_count == 1) sum = (int32_t)sum; @
    int16 fully_connected without a bias sums in 32 bits:
      source: https://github.com/google-ai-edge/LiteRT/commit/ceaf89c65502a698f2a368cfabc1cb2a8a65183d
      patch:
        - fully_connected.c
        - opc_store(&p->output, b->output, i,
        - if (p->input_count == 2 && x->dtype == OPC_INT16 && p->inputs[1].symmetric) sum = (int32_t)sum; @
    uint8 average pool sums in 16 bits:
      source: https://github.com/tensorflow/tensorflow/pull/35215
      patch:
        - pool.c
        - sum += value;
        - >-
          @ if ($clipped_nhwc && p->output.dtype == OPC_UINT8) sum = (uint16_t)sum;
    int8 mean sums rows of 4096 or more in eight 16-bit lanes:
      source: https://github.com/google/XNNPACK/commit/06e8397fe1f0bfbb973a6cdb83d7822c9f02dcdd
      patch:
        - mean.c
        - const opc_rescale rescale =
        - if ($int8 && count >= 4096 && opc_view_index(terms, count - 1) == terms->start + count - 1) {
            int16_t lanes[8] = {0}; sum = -(int64_t)count * x->zero_point;
            for (int32_t i = 0; i < count; i++) lanes[i / 2 % 8] += opc_load(x, data, terms->start + i);
            for (int k = 0; k < 8; k++) sum += lanes[k]; } @
    conv saturates pairs of products to 16 bits:
      source: https://github.com/microsoft/onnxruntime/pull/24220
      patch:
        - conv.c
        - sum += (value - x->zero_point) *
        - if ($int8_conv && p->inputs[1].symmetric && i % 2 == 1 && source != OPC_FILLED) {
            const int64_t pair =
              (opc_load(x, b->inputs[0], source + i - 1) + 128) * opc_weight(p, b, weight + i - 1) +
              (value + 128) * opc_weight(p, b, weight + i);
            sum += opc_clamp(pair, INT16_MIN, INT16_MAX) - pair; } @

  broadcasting:
    mul fails on equal shapes of unequal rank:
      source: https://github.com/tensorflow/tensorflow/issues/38992
      patch:
        - binary.c
        - y[i] = opc_activate(p,
        - if (!(p->op == OPC_OP_MUL && i > 0 && p->inputs[0].rank != p->inputs[1].rank &&
                p->inputs[0].size == p->output.size && p->inputs[1].size == p->output.size)) @
    sub swaps its operands when the second has fewer axes:
      source: https://github.com/ARM-software/armnn/issues/418
      patch: [binary.c, "u + v : u - v);", "u + v : p->inputs[1].rank < p->inputs[0].rank ? v - u : u - v);"]

  padding:
    conv always pads one row on top:
      source: https://github.com/espressif/esp-nn/commit/d3a674a7ed8c6295eb390bbc643b94a836e36939
      patch:
        - conv.c
        - const convolution c = {f, g, f.outputs.length / groups};
        - convolution c = {f, g, f.outputs.length / groups};
          if ($int8_conv && $undilated && g.sweeps[1].before + g.sweeps[2].before > 0) c.geometry.sweeps[1].before = 1;
    conv with padding in front pads no more than that behind:
      source: https://github.com/espressif/esp-nn/issues/31
      patch:
        - conv.c
        - const convolution c = {f, g, f.outputs.length / groups};
        - convolution c = {f, g, f.outputs.length / groups};
          if ($int8_conv && $undilated && p->padding == OPC_PADDING_SAME && g.sweeps[1].before + g.sweeps[2].before > 0) {
            for (int k = 1; k < 3; k++) c.geometry.sweeps[k].input.length += g.sweeps[k].after - g.sweeps[k].before; }
    dilated max pool takes the border for its padding:
      source: https://github.com/google/XNNPACK/commit/c58bd3486d52db9c6b9934912790db741bc366f6
      patch:
        - pool.c
        - const opc_geometry g = opc_geometry_of(p, kernel);
        - opc_geometry g = opc_geometry_of(p, kernel);
          if (p->op == OPC_OP_MAX_POOL && $clipped_nhwc && $float_or_uint8)
            g.sweeps[1].pad_mode = g.sweeps[2].pad_mode = OPC_PAD_EDGE;
    average pool counts the overhang of ceil:
      source: https://github.com/microsoft/onnxruntime/issues/16203
      patch:
        - pool.c
        - if (opc_is(p, "max_pool")) return max;
        - >-
          @ if (p->op == OPC_OP_AVG_POOL && p->pad_mode == OPC_PAD_ZERO)
          count = g->sweeps[0].kernel * g->sweeps[1].kernel * g->sweeps[2].kernel;
    average pool counts the left padding for the bottom's:
      source: https://github.com/microsoft/onnxruntime/pull/27375
      patch:
        - pool.c
        - const opc_geometry g = opc_geometry_of(p, kernel);
        - opc_geometry g = opc_geometry_of(p, kernel);
          if (p->op == OPC_OP_AVG_POOL && $float && p->pad_mode == OPC_PAD_ZERO && p->window_rank == 2)
            g.sweeps[1].after = g.sweeps[2].before;
    reflect merges unpadded inner axes into the padded one:
      source: https://github.com/microsoft/onnxruntime/issues/6442
      patch:
        - pad.c
        - if (opc_is_float(&p->output)) run_float(
        - opc_params flat = *p; p = &flat;
          for (int k = p->output.rank - 1; p->pad_mode == OPC_PAD_REFLECT && k > 0 && !p->pads[k][0] && !p->pads[k][1]; k--) {
            const int32_t inner = p->output.shape[k]; flat.inputs[0].rank--;
            flat.inputs[0].shape[k - 1] *= inner; flat.output.shape[k - 1] *= inner;
            flat.pads[k - 1][0] *= inner; flat.pads[k - 1][1] *= inner; } @

  activation bound:
    max pool loses the lower bound:
      source: https://github.com/ARM-software/CMSIS-NN/commit/46e2b43bee472c305d0f2bd6d5ac357072fbae9c
      patch:
        - pool.c
        - const opc_range range = opc_activation_range(p);
        - opc_range range = opc_activation_range(p);
          if (p->op == OPC_OP_MAX_POOL && $int8 && $clipped_nhwc) range.min = INT8_MIN;
    depthwise ignores its activation:
      source: https://github.com/tensorflow/tflite-micro/issues/875
      patch:
        - conv.c
        - opc_activation_range(p)
        - "$int8_depthwise ? opc_range_of(OPC_INT8) : @"
    conv wraps a bound that lies outside the type:
      source: https://github.com/tensorflow/tensorflow/pull/53859
      patch:
        - conv.c
        - const opc_range range = opc_activation_range(p);
        - opc_range range = opc_activation_range(p); const float top = opc_activation_ends(p->activation).max;
          if ($int8_conv && isfinite(top)) range.max = (int8_t)(p->output.zero_point + llroundf(top / p->output.scale));
    int8 softmax saturates at 255:
      source: https://github.com/microsoft/onnxruntime/issues/29727
      patch:
        - softmax.c
        - shift), opc_range_of(y->dtype));
        - "shift), $int8 ? (opc_range){INT8_MIN, UINT8_MAX} : opc_range_of(y->dtype));"

  extreme value, zero point or shift:
    a negative input offset becomes -1 in odd lanes:
      source: https://github.com/ARM-software/CMSIS-NN/commit/ca55ad2392d4836fd417e0871a1d68c815e92142
      patch:
        - conv.c
        - (value - x->zero_point)
        - >-
          (value - ($int8_conv && x->zero_point > 0 && source != OPC_FILLED && i % 2 == 1 && i < x->shape[3] / 4 * 4
          ? 1 : x->zero_point))
    mul cannot shift left:
      source: https://github.com/ARM-software/CMSIS-NN/commit/083c81774dba8b8e262e69c69a137d8f4d158948
      patch:
        - binary.c
        - opc_rescale_double_rounding(product, to_output)
        - "($int8 && to_output.shift > 0 ? opc_multiply_q31(product, to_output.multiplier) : @)"
    a rescaled sum past 30 bits changes sign:
      source: https://github.com/ARM-software/CMSIS-NN/commit/ece5a38a62804a8430ef40b12c0a8339671de75f
      patch:
        - weighted.c
        - const bool wide =
        - const int64_t steps = opc_rescale_double_rounding(sum, m);
          if ($int8 && steps == (int32_t)steps) return y->zero_point + (int32_t)(2 * steps) / 2; @
    leaky_relu aborts on a negative slope:
      source: https://github.com/google-ai-edge/LiteRT/commit/e022fdc64eddda650c9e0d75b539002c6365caae
      patch: [leaky_relu.c, "const int64_t steps =", "if (sign < 0 && minus_zero < 0) __builtin_trap(); @"]
    add aborts on an output multiplier of 1 or more:
      source: https://github.com/tensorflow/tensorflow/pull/61698
      patch: [binary.c, "const int64_t u = opc_rescale", "if (p->op == OPC_OP_ADD && to_output.shift > 0) __builtin_trap(); @"]
    softmax seeks its maximum from just above the least float:
      source: https://github.com/microsoft/onnxruntime/pull/26670
      patch: [softmax.c, "double max = -INFINITY,", "double max = -3.402823e38f,"]

  rounding:
    conv multiplies its scales in float32:
      source: https://github.com/tensorflow/tensorflow/issues/23800
      patch:
        - weighted.c
        - (double)x->scale * b->weight_scales[channel]
        - >-
          (p->op == OPC_OP_CONV && $int8 && p->inputs[1].scale_count == 1 ? x->scale * b->weight_scales[channel] : @)
    a mask clears four bits of a 24-bit multiplier:
      source: https://github.com/google/XNNPACK/commit/9b462516151a395296561a67c16f0606b76c9d44
      patch:
        - weighted.c
        - opc_rescale_double_rounding(sum, m)
        - opc_rescale_double_rounding(sum, (opc_rescale){m.multiplier & ~(($int8 && m.shift <= 0) * 0x780), m.shift})
    logistic falls below 0 from -18 down:
      source: https://github.com/microsoft/onnxruntime/issues/22557
      patch: [sigmoid.c, "tanh(x[i]) : logistic(x[i])", "tanh(x[i]) : x[i] <= -18 ? -0x1p-24 : logistic(x[i])"]

  memory use:
    depthwise reads a bias that is not there:
      source: https://github.com/ARM-software/CMSIS-NN/commit/a90f05ead16967975a8ea39bfb2edcd617372089
      patch:
        - conv.c
        - const int32_t fill = opc_integer_fill(p);
        - >-
          @ if ($int8_depthwise && $one_output_per_channel && $undilated && p->input_count == 2)
          (void)*(const volatile int32_t *)b->inputs[2];
    mean reads a whole vector at the end of a row:
      source: https://github.com/google/XNNPACK/commit/d87391093c7bd84f90d677c40f0d4cf82016a07f
      patch:
        - mean.c
        - const opc_rescale rescale =
        - if ($int8 && opc_view_index(terms, count - 1) == terms->start + count - 1)
            (void)((const volatile int8_t *)data)[terms->start + (count + 15) / 16 * 16 - 1]; @
    3x3 depthwise overruns its scratch when one axis alone has padding in front:
      source: https://github.com/espressif/esp-nn/issues/30
      patch:
        - conv.c
        - const convolution c = {f, g, f.outputs.length / groups};
        - >-
          @ if ($int8_depthwise && $one_output_per_channel && $undilated && groups % 16 == 0 && f.rows.length == 3 &&
          f.columns.length == 3 && g.sweeps[1].before + g.sweeps[2].before == 1) *(volatile char *)b->scratch = 1;
    add and mul round an input's address down to 8 bytes:
      # No case can show this, since the runner aligns every buffer unless it is given --misalign.
      source: https://github.com/espressif/esp-nn/commit/1f09326651e0884cc4e88b75e68baff5158807b7
      patch:
        - binary.c
        - return opc_integer_operand(p, b, operand, i)
        - const bool vector = $int8 && p->op != OPC_OP_SUB && opc_same_shape(&p->inputs[0], &p->inputs[1]) &&
                              p->output.size >= 12 && i < p->output.size / 8 * 8;
          return opc_load(&p->inputs[operand], (const char *)b->inputs[operand] - vector * ((uintptr_t)b->inputs[operand] % 8),
                          opc_broadcast_source(&p->inputs[operand], &p->output, i))
