# Faults of the kinds that optimized kernels have, planted in the C kernels. They are model-written, not copies of any
# library's code. Under each kind, an entry is `name: [file, text that occurs once, what replaces it]`. In the
# replacement, @ stands for the old text.

special path for a shape:
  1x1 conv ignores the stride:
    [conv.c, "const convolution c = {f, g, f.outputs.length / groups};",
     "convolution c = {f, g, f.outputs.length / groups}; if (f.rows.length * f.columns.length == 1) c.geometry.sweeps[1].stride = c.geometry.sweeps[2].stride = 1;"]
  3x3 depthwise ignores the dilation:
    [window.c, "if (p->padding == OPC_PADDING_EXPLICIT) {",
     "if (p->op == OPC_OP_DEPTHWISE_CONV && kernel == 3 && w->stride == 1 && p->padding == OPC_PADDING_SAME) s.dilation = 1; @"]
  3x3 depthwise takes the row stride for the columns:
    [conv.c, "const convolution c = {f, g, f.outputs.length / groups};",
     "convolution c = {f, g, f.outputs.length / groups}; if (groups > 1 && f.rows.length == 3 && f.columns.length == 3) c.geometry.sweeps[2].stride = g.sweeps[1].stride;"]
  one-row conv forgets the left padding:
    [conv.c, "const convolution c = {f, g, f.outputs.length / groups};",
     "convolution c = {f, g, f.outputs.length / groups}; if (g.sweeps[1].input.length == 1 && f.rows.length == 1) c.geometry.sweeps[2].before = 0;"]
  one-column conv forgets the top padding:
    [conv.c, "const convolution c = {f, g, f.outputs.length / groups};",
     "convolution c = {f, g, f.outputs.length / groups}; if (g.sweeps[2].input.length == 1 && f.columns.length == 1) c.geometry.sweeps[1].before = 0;"]
  one-row conv reads only the first batch:
    [conv.c, "const convolution c = {f, g, f.outputs.length / groups};",
     "convolution c = {f, g, f.outputs.length / groups}; if (g.sweeps[1].input.length == 1) c.geometry.input_batch.step = 0;"]
  depth multiplier of 4 reads channels in the wrong order:
    [conv.c, "return at->channel / c->outputs_per_group * c->filter.inputs.length;",
     "if (c->outputs_per_group == 4 && c->filter.inputs.length == 1) return at->channel % c->geometry.input_channels.length; @"]
  grouped conv reads the first group only:
    [conv.c, "return at->channel / c->outputs_per_group * c->filter.inputs.length;", "if (c->filter.inputs.length > 1) return 0; @"]
  conv on one input channel takes the first channel's multiplier:
    [weighted.c, "b->weight_scales[channel]", "b->weight_scales[p->op != OPC_OP_FULLY_CONNECTED && opc_axis_of(x, 'C').length == 1 ? 0 : channel]"]
  fully_connected on one row ignores the weights' zero point:
    [fully_connected.c, "b->weight_zero_points[channel]", "x->size == length ? 0 : @"]
  fully_connected of rank 3 reads only the first matrix:
    [fully_connected.c, "opc_load(x, b->inputs[0], row * length + k)",
     "opc_load(x, b->inputs[0], (x->rank == 3 && x->shape[2] == length ? row % x->shape[1] : row) * length + k)"]
  global average pool truncates:
    [pool.c, "opc_divide_half_away(sum, count)", "count == g->sweeps[1].input.length * g->sweeps[2].input.length ? sum / count : @"]
  2x2 average pool shifts instead of dividing:
    [pool.c, "opc_divide_half_away(sum, count)", "count == 4 ? opc_shift_half_up(sum, 2) : @"]
  1x1 pool skips the activation:
    [pool.c, "opc_activation_range(p)", "g->sweeps[1].kernel * g->sweeps[2].kernel == 1 ? opc_range_of(p->output.dtype) : @"]
  requantizing at equal scales forgets the input's zero point:
    [quantize.c, "const int64_t minus_zero = opc_load(x, input, i) - x->zero_point;",
     "const int64_t minus_zero = opc_load(x, input, i) - (x->scale == y->scale ? 0 : x->zero_point);"]
  softmax of one element gives 0:
    [softmax.c, "opc_shift_half_away(share, shift)", "(end - start == 1 ? 0 : @)"]
  mean over height and width truncates:
    [mean.c, "return y->zero_point + opc_rescale_double_rounding(sum, rescale);",
     "if (x->rank == 4 && terms->rank == 2 && x->scale == y->scale) return y->zero_point + sum / count; @"]
  doubling an image ignores half_pixel_centers:
    [resize.c, "const double centre = p->half_pixel_centers ? 0.5 : 0;",
     "const double centre = p->half_pixel_centers && r.outputs != 2 * r.inputs ? 0.5 : 0;"]

vector tail:
  conv drops the last of 4n + 3 input channels:
    [conv.c, "sum += (value - x->zero_point) *", "if (i % 4 != 2 || i + 1 < c->filter.inputs.length) @"]
  conv forgets the input offset after the last 16 channels:
    [conv.c, "(value - x->zero_point)", "(value - (i >= 16 && i >= c->filter.inputs.length / 16 * 16 ? 0 : x->zero_point))"]
  fully_connected drops the tail after 64 terms:
    [fully_connected.c, "sum += (value - x->zero_point) *", "if (length < 64 || k < length / 64 * 64) @"]
  the last odd output channel takes its neighbour's multiplier:
    [weighted.c, "b->weight_scales[channel]", "b->weight_scales[channel - (channel > 0 && channel % 2 == 0 && channel + 1 == p->table_length)]"]
  channels past 32 take the first block's bias:
    [weighted.c, "opc_load(bias, b->inputs[2], channel)", "opc_load(bias, b->inputs[2], channel % 32)"]
  mul's tail skips the activation:
    [binary.c, "opc_rescale_double_rounding(product, to_output), range)",
     "opc_rescale_double_rounding(product, to_output), i >= y->size / 16 * 16 && i >= 16 ? opc_range_of(y->dtype) : range)"]
  add leaves the last of 32n + 1 elements unwritten:
    [binary.c, "const int64_t u = opc_rescale", "if (i > 0 && i % 32 == 0 && i + 1 == y->size) break; @"]
  quantize's tail rounds ties to even:
    [quantize.c, "opc_quantize_value(y, input[i])",
     "i >= 8 && i >= y->size / 8 * 8 && __builtin_fabsf(input[i] / y->scale) < 1e9f ? y->zero_point + (int64_t)__builtin_rintf(input[i] / y->scale) : @"]
  max pool's channel tail starts from 0:
    [pool.c, "int64_t max = INT64_MIN,", "int64_t max = at.channel >= 16 && at.channel >= g->input_channels.length / 16 * 16 ? 0 : INT64_MIN,"]
  reshape copies whole words past the end:
    [reshape.c, "opc_bytes(&p->output))", "(opc_bytes(&p->output) + 3) / 4 * 4)"]
  leaky_relu reads one element past the end:
    [leaky_relu.c, "const int sign =", "volatile int64_t ahead = opc_load(x, b->inputs[0], x->size); (void)ahead; @"]

narrow counter or index:
  8-bit count in average pool: [pool.c, "opc_divide_half_away(sum, count)", "opc_divide_half_away(sum, (count - 1) % 256 + 1)"]
  16-bit count in average pool: [pool.c, "opc_divide_half_away(sum, count)", "opc_divide_half_away(sum, (int16_t)count)"]
  8-bit window position: [window.h, "(int64_t)window * s->stride", "(int64_t)(uint8_t)window * s->stride"]
  16-bit window position: [window.h, "(int64_t)window * s->stride", "(int16_t)(window * s->stride)"]
  8-bit tap: [window.h, "(int64_t)tap * s->dilation", "(int64_t)(int8_t)tap * s->dilation"]
  16-bit input offset in windows: [window.h, "return source;", "return source < 0 ? source : (uint16_t)source;"]
  16-bit weight offset in conv: [conv.c, "return at->channel * f->outputs.step +", "return (uint16_t)(at->channel * f->outputs.step) +"]
  8-bit output channel: [weighted.c, "b->weight_scales[channel]", "b->weight_scales[(uint8_t)channel]"]
  16-bit row length in fully_connected: [fully_connected.c, "opc_load(x, b->inputs[0], row * length + k)", "opc_load(x, b->inputs[0], row * length + (int16_t)k)"]
  16-bit broadcast index: [broadcast.c, "source += i % length * step;", "source += (uint16_t)(i % length) * step;"]
  8-bit pad amount: [pad.c, "i % y->shape[axis] - p->pads[axis][0]", "i % y->shape[axis] - (uint8_t)p->pads[axis][0]"]
  16-bit index in quantize: [quantize.c, "opc_load(x, input, i)", "opc_load(x, input, (uint16_t)i)"]
  16-bit index in dequantize: [quantize.c, "opc_load(x, b->inputs[0], i)", "opc_load(x, b->inputs[0], (uint16_t)i)"]
  16-bit byte count in reshape: [reshape.c, "opc_bytes(&p->output))", "(uint16_t)opc_bytes(&p->output))"]
  16-bit index in transpose and slices: [view.c, "opc_view_index(view, i), 1)", "(uint16_t)opc_view_index(view, i), 1)"]
  16-bit block size in concatenation: [concatenation.c, "block * size, size)", "block * size, (uint16_t)size)"]
  16-bit pixel offset in resize: [resize.c, "return ((batch * t->shape[ROW]", "return (uint16_t)((batch * t->shape[ROW]"]

narrow accumulator:
  16-bit sum in average pool: [pool.c, "opc_divide_half_away(sum, count)", "opc_divide_half_away(p->output.dtype == OPC_INT16 ? sum : (int16_t)sum, count)"]
  24-bit sum in conv: [conv.c, "sum_integers(p, b, c, fill, &at);", "p->output.dtype == OPC_INT8 ? opc_clamp(sum_integers(p, b, c, fill, &at), -8388608, 8388607) : @"]
  32-bit sum in int16 conv: [conv.c, "sum_integers(p, b, c, fill, &at);", "(int32_t)@"]
  32-bit sum in int16 fully_connected: [fully_connected.c, "opc_finish_quantized(p, b, channel, sum)", "opc_finish_quantized(p, b, channel, (int32_t)sum)"]
  64-bit bias read as 32 bits: [weighted.c, "opc_load(bias, b->inputs[2], channel)", "(int32_t)@"]
  accumulator passes through float32: [weighted.c, "const bool wide =", "if (x->dtype == OPC_INT8) sum = (int64_t)(float)sum; @"]
  minus_zero int8 weights kept in 8 bits: [fully_connected.c, "(opc_weight(p, b, channel * length + k) - weight_zero)", "(int8_t)@"]
  int8 product kept in 16 bits: [binary.c, "minus_zero(p, b, 0, i) * minus_zero(p, b, 1, i);", "y->dtype == OPC_INT8 ? (int16_t)(minus_zero(p, b, 0, i) * minus_zero(p, b, 1, i)) : @"]
  16-bit sum in int8 mean: [mean.c, "opc_rescale_double_rounding(sum, rescale)", "opc_rescale_double_rounding(x->dtype == OPC_INT8 ? (int16_t)sum : sum, rescale)"]
  float sum in half precision: [weighted.c, "return opc_activate(p, (float)sum);", "int e; sum = frexp(sum, &e); sum = ldexp(rint(ldexp(sum, 11)), e - 11); @"]

broadcasting:
  operands of one size count as one shape:
    [binary.c, "return opc_integer_operand(p, b, operand, i)",
     "return (p->inputs[0].size == p->inputs[1].size ? opc_load(&p->inputs[operand], b->inputs[operand], i % p->inputs[0].size) : opc_integer_operand(p, b, operand, i))"]
  any smaller operand repeats whole: [broadcast.c, "if (x->size == y->size) return i;", "if (length_from_end(x, 0) > 1) return i % x->size; @"]
  only four axes broadcast: [broadcast.c, "back < x->rank; back++", "back < x->rank && back < 4; back++"]
  sub swaps a scalar first operand: [binary.c, "combine(p, u, v)", "p->inputs[0].size == 1 && y->size > 1 ? combine(p, v, u) : @"]
  swapped operands keep their zero points:
    [binary.c, "- p->inputs[operand].zero_point;", "- p->inputs[p->inputs[0].size < p->inputs[1].size ? 1 - operand : operand].zero_point;"]
  broadcast float skips the activation:
    [binary.c, "y[i] = opc_activate(p,", "if (p->op == OPC_OP_MUL && p->inputs[0].size < p->output.size) y[i] = u * v; else @"]

padding:
  same puts the odd element first: [window.c, "? total / 2 : total - total / 2", "? total - total / 2 : total / 2"]
  same ignores the dilation: [window.c, "* s->stride + span_of(s);", "* s->stride + s->kernel;"]
  same goes negative under a wide stride: [window.c, "return reach > s->input.length ? reach - s->input.length : 0;", "return reach - s->input.length;"]
  conv pads with the stored 0: [conv.c, "opc_integer_fill(p)", "p->pad_mode == OPC_PAD_ZERO ? 0 : @"]
  average pool counts clipped padding:
    [pool.c, "opc_divide_half_away(sum, count)", "opc_divide_half_away(sum, g->sweeps[0].kernel * g->sweeps[1].kernel * g->sweeps[2].kernel)"]
  float max pool starts from the least positive float: [pool.c, "float max = -INFINITY;", "float max = 1.17549435e-38f;"]
  pad value is truncated: [padding.c, "opc_quantize_value(x, p->pad_value)", "(int32_t)opc_clamp(x->zero_point + (int64_t)(p->pad_value / x->scale), opc_range_of(x->dtype).min, opc_range_of(x->dtype).max)"]

activation bound:
  bounds are truncated: [activation.h, "opc_quantize_value(&p->output, ends.max)", "opc_quantize_value(&p->output, floorf(ends.max / p->output.scale) * p->output.scale)"]
  conv rounds a bound's tie to even: [conv.c, "const opc_range range = opc_activation_range(p);", "opc_range range = opc_activation_range(p); if (p->activation == OPC_ACTIVATION_RELU6) range.max = opc_quantize_value(&p->output, rintf(6 / p->output.scale) * p->output.scale);"]
  pools round a bound's tie upward: [pool.c, "const opc_range range = opc_activation_range(p);", "opc_range range = opc_activation_range(p); if (p->activation == OPC_ACTIVATION_RELU_N1_TO_1) range.min = opc_quantize_value(&p->output, floorf(0.5f - 1 / p->output.scale) * p->output.scale);"]
  bounds are divided in float64: [activation.h, "opc_quantize_value(&p->output, ends.max)", "(int32_t)fmin(p->output.zero_point + round((double)ends.max / p->output.scale), opc_range_of(p->output.dtype).max)"]
  relu clamps at the stored 0: [activation.h, "opc_quantize_value(&p->output, ends.min)", "ends.min == 0 ? 0 : @"]
  int8 outputs stop at -127: [tensor.h, "((int8_t *)data)[i] = (int8_t)value;", "((int8_t *)data)[i] = (int8_t)(value < -127 ? -127 : value);"]
  int32 skips the activation: [binary.c, "wrap_to_int32(exact), range)", "wrap_to_int32(exact), opc_range_of(OPC_INT32))"]

extreme zero point or shift:
  input offset of 128 kept in 8 bits: [conv.c, "(value - x->zero_point)", "(value + (int8_t)-x->zero_point)"]
  mul's offset of 128 kept in 8 bits: [binary.c, "- p->inputs[operand].zero_point;", "+ (p->output.dtype == OPC_INT8 ? (int8_t)-p->inputs[operand].zero_point : -p->inputs[operand].zero_point);"]
  weights ignore a left shift: [weighted.c, "opc_rescale_double_rounding(sum, m)", "opc_rescale_double_rounding(sum, (opc_rescale){m.multiplier, m.shift > 0 ? 0 : m.shift})"]
  left shift comes after the multiply: [fixed_point.c, "opc_multiply_q31(shift_left_saturating(x, m.shift), m.multiplier)", "shift_left_saturating(opc_multiply_q31(x, m.multiplier), m.shift)"]
  weights cap the right shift at 24: [weighted.c, "opc_rescale_double_rounding(sum, m)", "opc_rescale_double_rounding(sum, (opc_rescale){m.multiplier, m.shift < -24 ? -24 : m.shift})"]
  mul caps the left shift at 7: [binary.c, "opc_rescale_double_rounding(product, to_output)", "opc_rescale_double_rounding(product, (opc_rescale){to_output.multiplier, to_output.shift > 7 ? 7 : to_output.shift})"]
  a right shift of 31 gives 0: [fixed_point.c, "exponent < -31", "exponent < -30"]
  a multiplier that rounds up to 1 wraps: [fixed_point.c, "if (q > INT32_MAX) {", "if (0) {"]
  a 16-bit multiplier that rounds up to 1 wraps: [fixed_point.c, "opc_clamp(opc_shift_half_up(m.multiplier, 16), 0, INT16_MAX)", "(int16_t)opc_shift_half_up(m.multiplier, 16)"]
  quantize casts before it clamps: [fixed_point.c, "t->zero_point + round(steps)", "t->zero_point + (double)(int32_t)llround(steps)"]

rounding:
  one rounding instead of two:
    [fixed_point.c, "opc_shift_half_away(opc_multiply_q31(x, m.multiplier), (int)-m.shift)",
     "x > INT32_MAX || x < INT32_MIN ? @ : opc_shift_half_up(x * m.multiplier, 31 - (int)m.shift)"]
  the shift sends ties upward: [fixed_point.c, "opc_shift_half_away(opc_multiply_q31(", "opc_shift_half_up(opc_multiply_q31("]
  the high multiply sends ties away from zero: [fixed_point.c, "opc_shift_half_away(opc_multiply_q31(x, m.multiplier),", "opc_shift_half_away(x < 0 ? -opc_multiply_q31(-x, m.multiplier) : opc_multiply_q31(x, m.multiplier),"]
  the multiplier is truncated: [fixed_point.c, "round(ldexp(fraction, 31))", "ldexp(fraction, 31)"]
  weights' multiplier in float32: [weighted.c, "(double)x->scale * b->weight_scales[channel] / y->scale", "x->scale * b->weight_scales[channel] / y->scale"]
  weights' product of scales in float32: [weighted.c, "(double)x->scale * b->weight_scales[channel]", "(double)(x->scale * b->weight_scales[channel])"]
  mul's multiplier in float32: [binary.c, "(double)p->inputs[0].scale * p->inputs[1].scale", "p->inputs[0].scale * p->inputs[1].scale"]
  int8 add's multiplier in float32: [binary.c, "common / ((double)refinement * y->scale)", "y->dtype == OPC_INT8 ? (float)(@) : @"]
  int8 quantize's multiplier in float32: [quantize.c, "(double)x->scale / y->scale", "y->dtype == OPC_INT8 ? x->scale / y->scale : @"]
  int8 leaky_relu's slope in float32: [leaky_relu.c, "opc_rescale_of(leak_scale / y->scale)", "opc_rescale_of(y->dtype == OPC_INT8 ? (float)leak_scale / y->scale : leak_scale / y->scale)"]
  int8 add has 15 bits of headroom: [binary.c, "? 15 : 20", "? 15 : 15"]
  quantize multiplies by the reciprocal: [fixed_point.c, "real / t->scale", "real * (1 / t->scale)"]
  average pool divides by a 16-bit reciprocal: [pool.c, "opc_divide_half_away(sum, count)", "opc_shift_half_away(sum * ((65536 + count / 2) / count), 16)"]
  average pool rounds around the zero point: [pool.c, "opc_divide_half_away(sum, count)", "p->output.zero_point + opc_divide_half_away(sum - count * p->output.zero_point, count)"]
