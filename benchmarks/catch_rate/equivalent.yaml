# Mutants that give every valid case a right output, though their object code differs. One that only a rare or a huge
# case would show does not belong here. The reasons are model-labelled, from reading the code. The benchmark still runs
# these, and names any that a case catches.
- reason: >-
    The rounded number is never negative, so ties upward and ties away from zero are the same.
  mutants:
    - "approximations.c exp_near_zero: curve = opc_shift_half_away(opc_multiply_q31(«opc_shift_half_away → opc_shift_half_up»(d4, 2) +"
    - "approximations.c exp_near_zero: curve = «opc_shift_half_away → opc_shift_half_up»(opc_multiply_q31(opc_shift_half_away(d4, 2) +"
    - "approximations.c opc_reciprocal_q31: h = «opc_shift_half_up → opc_shift_half_away»(ONE_Q31 + x,"
    - "fixed_point.c opc_rescale_16_bit: reduced = opc_clamp(«opc_shift_half_up → opc_shift_half_away»(m.multiplier, 16), 0,"
    - "fixed_point.h opc_shift_half_away: bits) : -«opc_shift_half_up → opc_shift_half_away»(-x, bits);"
    - "functions.c reciprocal_root_q20: return «opc_shift_half_up → opc_shift_half_away»(opc_multiply_q31(guess, root_of_half_q31), 8"
    - "hard_swish.c times_mantissa: opc_shift_half_up(x * opc_clamp(«opc_shift_half_up → opc_shift_half_away»(m.multiplier, 16), 0,"
    - "normalization.c log_near_one: mean = «opc_shift_half_up → opc_shift_half_away»(r + Q31(c),"
    - "normalization.c log_softmax_quantized: sum += «opc_shift_half_away → opc_shift_half_up»(opc_exp_q31(opc_rescale_double_rounding(difference, to_q26), 26),"
    - "sigmoid.c opc_logistic_from_table: upper = «opc_shift_half_up → opc_shift_half_away»(look_up(table, position <"
    - "sigmoid.c opc_tanh_from_table: upper = «opc_shift_half_up → opc_shift_half_away»(look_up(table, distance, 8,"
    - "sigmoid.c run_8_bit: 24) : «opc_shift_half_away → opc_shift_half_up»(logistic_q31(q27), 23);"
    - "softmax.c row_16_bit: fraction = «opc_shift_half_up → opc_shift_half_away»(sum, top -"
    - "softmax.c row_16_bit: y[i] = (int16_t)opc_clamp(«opc_shift_half_up → opc_shift_half_away»(y[i] * reciprocal,"
    - "softmax.c row_8_bit: sum += «opc_shift_half_away → opc_shift_half_up»(exp_8_bit(opc_load(x, b->inputs[0], i)"
    - "softmax.c row_8_bit: y->zero_point + «opc_shift_half_away → opc_shift_half_up»(share, shift), opc_range_of(y->dtype));"
    - "total.c rescale_product: x * opc_clamp(«opc_shift_half_up → opc_shift_half_away»(m.multiplier, 16), 0,"
- reason: >-
    No caller passes an exponent below -32, so there is no eighth bit.
  mutants:
    - "approximations.c opc_exp_q31: 0; bit «< → <=» sizeof FACTORS"
- reason: >-
    The value is below exp(-15), which is 0 in the sum's 19 fractional bits and in any output.
  mutants:
    - "approximations.c opc_exp_q31: 39332535, 720401, «242 → 241»};"
    - "approximations.c opc_exp_q31: 39332535, 720401, «242 → 243»};"
    - "softmax.c exp_8_bit: - 26) «< → <=» -31) return"
    - "softmax.c exp_8_bit: -31) return «0 → (-1)»;"
    - "softmax.c exp_8_bit: -31) return «0 → 1»;"
    - "softmax.c exp_8_bit: 26) < -«31 → 30») return 0;"
    - "softmax.c exp_8_bit: 26) < -«31 → 32») return 0;"
- reason: >-
    The value never passes this end of the clamp.
  mutants:
    - "approximations.c opc_reciprocal_q31: * guess, «0 → (-1)», ONE_Q31);"
    - "approximations.c opc_reciprocal_q31: * guess, «0 → 1», ONE_Q31);"
    - "approximations.c saturate_knot: return (int16_t)opc_clamp((int64_t)knot, «INT16_MIN → (INT16_MIN + 1)», INT16_MAX); }"
    - "fixed_point.c opc_rescale_16_bit: opc_clamp(opc_shift_half_up(m.multiplier, 16), «0 → (-1)», INT16_MAX);"
    - "hard_swish.c times_mantissa: opc_clamp(opc_shift_half_up(m.multiplier, 16), «0 → (-1)», INT16_MAX), 15);"
    - "normalization.c log_q26: + log_near_one(opc_clamp(mantissa, «0 → (-1)», INT32_MAX)));"
    - "normalization.c log_q26: + log_near_one(opc_clamp(mantissa, «0 → 1», INT32_MAX)));"
    - "resize.c nearest: return (int32_t)opc_clamp((int64_t)pixel, «0 → (-1)», p->inputs[0].shape[axis] -"
    - "softmax.c row_16_bit: reciprocal, top), «0 → (-1)», INT16_MAX);"
    - "total.c rescale_product: opc_clamp(opc_shift_half_up(m.multiplier, 16), «0 → (-1)», INT16_MAX);"
- reason: >-
    There are only the two tables of softmax, and all their knots stay the same.
  mutants:
    - "approximations.c opc_tabulate: knot = «roundf → rintf»(function(start) * one);"
    - "approximations.c opc_tabulate: table->knots[OPC_TABLE_SEGMENTS] = saturate_knot(«roundf → rintf»(function(last) * one));"
- reason: >-
    An int16 is exact as a float too.
  mutants:
    - "dynamic_range.c opc_centred_steps: q->zero_point + «(int64_t) → »roundf(x * q->steps_per_unit);"
    - "resize.c pixel_bilinear: *)b->inputs[0])[source] : «(double) → »opc_load(x, b->inputs[0], source);"
- reason: >-
    Either limit saturates every output, and leaves room in 64 bits.
  mutants:
    - "division.c scaled_quotient: - m.shift, -«30 → 29», 62);"
    - "division.c scaled_quotient: - m.shift, -«30 → 31», 62);"
    - "fixed_point.c FAR_BITS: #define FAR_BITS «40 → 39»"
    - "fixed_point.c FAR_BITS: #define FAR_BITS «40 → 41»"
    - "fixed_point.c opc_rescale_16_bit: INT64_C(1) << «48 → 47»;"
    - "fixed_point.c shift_left_saturating: limit = INT64_C(«1 → 2») << (FAR_BITS"
    - "functions.c steps_without_interpolation: 0) return «UINT16_MAX → (UINT16_MAX - 1)»;"
    - "sigmoid.c table_step_of: * 512, «INT32_MAX → (INT32_MAX - 1)»);"
    - "total.c rescale_product: (int64_t)fmin(fmax(ldexp((double)product, -right), «INT32_MIN → (INT32_MIN + 1)»), INT32_MAX);"
    - "total.c rescale_product: -right), INT32_MIN), «INT32_MAX → (INT32_MAX - 1)»);"
    - "weighted.c opc_finish_quantized: INT64_C(1) << «62 → 61»;"
- reason: >-
    Both branches give the same at the value that changes sides. The verdict takes -0 for 0.
  mutants:
    - "activation.h opc_clamp_real: : x «> → >=» ends.max ?"
    - "activation.h opc_clamp_real: return x «< → <=» ends.min ?"
    - "cast.c of_integer: x < «0 → 1» ? 0"
    - "cast.c of_integer: || x «< → <=» 0 ?"
    - "fixed_point.c opc_rescale_16_bit: (m.shift > «15 → 14») return shift_left_saturating(product,"
    - "fixed_point.c opc_rescale_16_bit: if (m.shift «> → >=» 15) return"
    - "fixed_point.c opc_rescale_double_rounding: (m.shift > «0 → (-1)») return opc_multiply_q31(shift_left_saturating(x,"
    - "fixed_point.c opc_rescale_double_rounding: if (m.shift «> → >=» 0) return"
    - "fixed_point.h opc_divide_half_away: (x >= «0 → 1» ? x"
    - "fixed_point.h opc_divide_half_away: return (x «>= → >» 0 ?"
    - "fixed_point.h opc_shift_half_away: return x «>= → >» 0 ?"
    - "fixed_point.h opc_shift_half_away: x >= «0 → 1» ? opc_shift_half_up(x,"
    - "float16.h opc_to_float16: (fabs(x) >= «65520 → 65521») return (uint16_t)(sign"
    - "float16.h opc_to_float16: if (fabs(x) «>= → >» 65520) return"
    - "functions.c in_double: return x «< → <=» 0 ?"
    - "functions.c in_float: return x «< → <=» 0 ?"
    - "functions.c in_float: return x «> → >=» 0 ?"
    - "hard_swish.c shift_int16: opc_clamp(opc_shift_half_away(x, bits «< → <=» 16 ?"
    - "leaky_relu.c run_float: = x[i] «> → >=» 0 ?"
    - "leaky_relu.c run_quantized: = minus_zero «>= → >» 0 ?"
    - "leaky_relu.c run_quantized: = p->alpha «< → <=» 0 ?"
    - "leaky_relu.c run_quantized: minus_zero >= «0 → 1» ? opc_rescale_double_rounding(minus_zero,"
    - "normalization.c l2_float: = sqrt(squares) «< → <=» 1e-6f ?"
    - "normalization.c times_power_of_two: n >= «0 → 1» ? x"
    - "normalization.c times_power_of_two: return n «>= → >» 0 ?"
    - "pool.c pool_floats: if (value «> → >=» max ||"
    - "prelu.c run_quantized: = value «< → <=» 0 ?"
    - "prelu.c run_quantized: value < «0 → 1» ? opc_rescale_double_rounding(value"
    - "relu.c run_float: : x[i] «> → >=» ends.max ?"
    - "relu.c run_float: = x[i] «< → <=» ends.min ?"
    - "sigmoid.c opc_logistic_from_table: (int16_t)(position < «0 → 1» ? 32768"
    - "sigmoid.c opc_logistic_from_table: return (int16_t)(position «< → <=» 0 ?"
    - "sigmoid.c opc_tanh_from_table: (int16_t)(position < «0 → 1» ? -upper"
    - "sigmoid.c opc_tanh_from_table: return (int16_t)(position «< → <=» 0 ?"
    - "softmax.c row_8_bit: = top «<= → <» 31 ?"
    - "softmax.c row_8_bit: top <= «31 → 30» ? sum"
    - "strided_slice.c slice_of: (run_of_indices){(int32_t)begin, distance «> → >=» 0 ?"
    - "strided_slice.c slice_of: distance > «0 → (-1)» ? (int32_t)((distance"
    - "tensor.h opc_clamp: return x «< → <=» min ?"
    - "total.c rescale_product: (right > «0 → (-1)») return opc_clamp(opc_shift_half_up(product,"
    - "total.c rescale_product: if (right «> → >=» 0) return"
    - "transpose_conv.c cut_before: = reach_of(s) «> → >=» s->output.length ?"
    - "window.c same_padding: return reach «> → >=» s->input.length ?"
- reason: >-
    The shift of a multiplier of 0 has no effect.
  mutants:
    - "fixed_point.c opc_rescale_of: ? (opc_rescale){0, «0 → (-1)»} : (opc_rescale){(int32_t)q,"
    - "fixed_point.c opc_rescale_of: ? (opc_rescale){0, «0 → 1»} : (opc_rescale){(int32_t)q,"
- reason: >-
    The value that changes sides cannot occur here: 0 has been dealt with or refused before.
  mutants:
    - "division.c integer_modulus: && v «< → <=» 0) ?"
    - "division.c integer_modulus: && v «> → >=» 0) ||"
    - "division.c integer_modulus: v < «0 → 1») ? rest"
    - "division.c integer_modulus: v > «0 → (-1)») || (rest"
    - "division.c scaled_quotient: (divisor < «0 → 1») return scaled_quotient(-dividend,"
    - "division.c scaled_quotient: if (divisor «< → <=» 0) return"
    - "padding.c opc_outside_index: (int32_t)(position < «0 → 1» ? -position"
    - "padding.c opc_outside_index: (int32_t)(position < «0 → 1» ? -position (2)"
    - "padding.c opc_outside_index: (int32_t)(position < «0 → 1» ? 0"
    - "padding.c opc_outside_index: return (int32_t)(position «< → <=» 0 ?"
    - "padding.c opc_outside_index: return (int32_t)(position «< → <=» 0 ? (2)"
    - "padding.c opc_outside_index: return (int32_t)(position «< → <=» 0 ? (3)"
    - "sigmoid.c logistic_q31: return x «> → >=» 0 ?"
    - "sigmoid.c logistic_q31: x > «0 → (-1)» ? upper"
    - "sigmoid.c tanh_q31: return x «> → >=» 0 ?"
    - "sigmoid.c tanh_q31: x > «0 → (-1)» ? upper"
    - "strided_slice.c slice_of: = stride «> → >=» 0 ?"
    - "strided_slice.c slice_of: = stride «> → >=» 0 ? (2)"
    - "strided_slice.c slice_of: stride > «0 → (-1)» ? 0"
    - "strided_slice.c slice_of: stride > «0 → (-1)» ? end"
- reason: >-
    A shift by 15 already takes every int16 but 0 to an end of the range.
  mutants:
    - "hard_swish.c shift_int16: (int)-bits : -«16 → 15»), INT16_MIN, INT16_MAX);"
    - "hard_swish.c shift_int16: (int)-bits : -«16 → 17»), INT16_MIN, INT16_MAX);"
    - "hard_swish.c shift_int16: bits < «16 → 15» ? (int)-bits"
    - "hard_swish.c shift_int16: bits < «16 → 17» ? (int)-bits"
- reason: >-
    The last bit of a saturated value is lost in the gate's halving, the product's truncation or the clamp to int8.
  mutants:
    - "hard_swish.c shift_int16: -16), INT16_MIN, «INT16_MAX → (INT16_MAX - 1)»);"
    - "hard_swish.c shift_int16: : -16), «INT16_MIN → (INT16_MIN + 1)», INT16_MAX);"
- reason: >-
    It is the step of an axis of length 1, whose index is always 0.
  mutants:
    - "mean.c first_terms: opc_add_axis(&view, (opc_axis){1, «0 → (-1)»});"
    - "mean.c first_terms: opc_add_axis(&view, (opc_axis){1, «0 → 1»});"
    - "strided_slice.c sliced: = slice.count «> → >=» 1 ?"
    - "strided_slice.c sliced: p->strides.values[axis] : «0 → (-1)»;"
    - "strided_slice.c sliced: p->strides.values[axis] : «0 → 1»;"
    - "strided_slice.c sliced: slice.count > «1 → 0» ? p->strides.values[axis]"
- reason: >-
    The index -1 is undefined in C, but lands on the field before in opc_params, which gives the same: the output has
    the input's dtype and, where that is read, its shape, and pad has no rounding.
  mutants:
    - "cast.c run_plain: *x = &p->inputs[«0 → (-1)»], *y ="
    - "dynamic_range.h opc_is_dynamic_range: return opc_is_float(&p->inputs[«0 → (-1)»]) && !opc_is_float(&p->inputs[1]);"
    - "extreme.c run_extreme: *x = &p->inputs[«0 → (-1)»];"
    - "functions.c run_real: i, in_double(p, opc_real_element(&p->inputs[«0 → (-1)»], b->inputs[0], i)));"
    - "hard_swish.c run_quantized: fine = (opc_load(&p->inputs[«0 → (-1)»], x, i)"
    - "normalization.c run: *x = &p->inputs[«0 → (-1)»];"
    - "pad.c run_integer: fill : opc_load(&p->inputs[«0 → (-1)»], x, source),"
    - "pad.c source_of: axis >= «0 → (-1)»; axis--) {"
    - "pool.c pool_integers: fill : opc_load(&p->inputs[«0 → (-1)»], x, source);"
    - "sigmoid.c run_narrow_float: real = opc_real_element(&p->inputs[«0 → (-1)»], x, i);"
    - "softmax.c row_16_bit: max = max_of(&p->inputs[«0 → (-1)»], x, start,"
    - "total.c run_cumsum: *x = &p->inputs[«0 → (-1)»];"
- reason: >-
    The array gains an element that nothing reads.
  mutants:
    - "batch_matmul.c dynamic_range_product: float ends[«2 → 3»] = {0};"
    - "conv.c sum_floats: int32_t tap[«3 → 4»] = {0};"
    - "conv.c sum_integers: int32_t tap[«3 → 4»] = {0};"
    - "conv.c sum_steps: int32_t tap[«3 → 4»] = {0};"
    - "lstm_floats.c project: float ends[«2 → 3»] = {0};"
    - "pool.c pool_floats: int32_t tap[«3 → 4»] = {0};"
    - "pool.c pool_integers: int32_t tap[«3 → 4»] = {0};"
    - "pool.c run: const int32_t kernel[«3 → 4»] = {p->windows[0].kernel,"
    - "squared_difference.c run_quantized: int64_t terms[«2 → 3»];"
- reason: >-
    Every input is far above either start.
  mutants:
    - "pool.c pool_integers: max = «INT64_MIN → (INT64_MIN + 1)», sum ="
    - "softmax.c max_of: max = «INT64_MIN → (INT64_MIN + 1)»;"
- reason: >-
    The next statement overwrites the extra knot.
  mutants:
    - "approximations.c opc_tabulate: 0; i «< → <=» OPC_TABLE_SEGMENTS; i++)"
    - "sigmoid.c opc_fill_logistic_table: 0; i «< → <=» KNOTS -"
    - "sigmoid.c opc_fill_logistic_table: KNOTS - «1 → 0»; i++) {"
- reason: >-
    It moves a Q31 result by a few units next to 0, 1/2 or 1, far from any step of an 8-bit output.
  mutants:
    - "sigmoid.c logistic_q31: (x == «0 → (-1)») return INT64_C(1)"
    - "sigmoid.c logistic_q31: (x == «0 → 1») return INT64_C(1)"
    - "sigmoid.c logistic_q31: opc_reciprocal_q31(opc_exp_q31(x < «0 → (-1)» ? x"
    - "sigmoid.c logistic_q31: x > «0 → 1» ? upper"
    - "sigmoid.c logistic_q31: «if (x == 0) return INT64_C(1) << 30; → ;»"
    - "sigmoid.c tanh_q31: (x == «0 → (-1)») return 0;"
    - "sigmoid.c tanh_q31: (x == «0 → 1») return 0;"
    - "sigmoid.c tanh_q31: 0) return «0 → (-1)»;"
    - "sigmoid.c tanh_q31: 0) return «0 → 1»;"
    - "sigmoid.c tanh_q31: 31), 0, «INT32_MAX → (INT32_MAX - 1)»);"
    - "sigmoid.c tanh_q31: << 31), «0 → (-1)», INT32_MAX);"
    - "sigmoid.c tanh_q31: << 31), «0 → 1», INT32_MAX);"
    - "sigmoid.c tanh_q31: opc_exp_q31(x < «0 → (-1)» ? x"
    - "sigmoid.c tanh_q31: x > «0 → 1» ? upper"
    - "sigmoid.c tanh_q31: «if (x == 0) return 0; → ;»"
- reason: >-
    At so small a scale every position rounds to 0.
  mutants:
    - "sigmoid.c table_step_of: && bits «< → <=» 31; bits++)"
    - "sigmoid.c table_step_of: bits < «31 → 30»; bits++) factor"
    - "sigmoid.c table_step_of: bits < «31 → 32»; bits++) factor"
- reason: >-
    No float32 scale gives equality: near -11 and -12 the octaves are multiples of 2^-20, and 32767 is no multiple of 3.
  mutants:
    - "sigmoid.c table_step_of: * factor «<= → <» INT16_MAX &&"
    - "sigmoid.c table_step_of: + 11) «< → <=» 1e-3f &&"
    - "sigmoid.c table_step_of: + 12) «< → <=» 1e-3f) return"
- reason: >-
    Only an empty slice gets here, and that is no valid case.
  mutants:
    - "strided_slice.c slice_of: pace) : «0 → (-1)»};"
    - "strided_slice.c slice_of: pace) : «0 → 1»};"
- reason: >-
    The general loop gives the same index as the shortcut.
  mutants:
    - "broadcast.c opc_broadcast_source: «if (x->size == y->size) return i; → ;»"
- reason: >-
    Both tables change by less than a half between their first two positions.
  mutants:
    - "approximations.c opc_interpolate: = opc_clamp(stored, «INT16_MIN → (INT16_MIN + 1)», INT16_MAX) -"
- reason: >-
    The table is fixed, and tanh_every_int16 shows that no knot of it moves.
  mutants:
    - "sigmoid.c opc_fill_logistic_table: table->knots[i] = (uint16_t)«round → rint»(ldexp(start + gap"
- reason: >-
    The two differ by 65,536, which the cast to int16 drops.
  mutants:
    - "sigmoid.c opc_tanh_from_table: UINT16_MAX), 8) «- → +» 32768;"
- reason: >-
    The value is converted to this type anyway, and fits it.
  mutants:
    - "dynamic_range.c opc_centred_steps: return «(int32_t) → »opc_clamp(stored, q->least, INT8_MAX)"
    - "lstm_integers.c spread_of: variance : «(int64_t) → »(10000 * opc_input(s->p,"
    - "padding.h opc_padded_index: length ? «(int32_t) → »position : opc_outside_index(mode,"
    - "strided_slice.c sliced: view.start += «(int32_t) → »from_start(p->begin.values[axis], whole.length) *"
- reason: >-
    The loop overwrites the initial value.
  mutants:
    - "extreme.c run_extreme: terms = {«0 → (-1)»};"
    - "extreme.c run_extreme: terms = {«0 → 1»};"
    - "extreme.c run_top_k: taken = «0 → (-1)»; i <"
    - "extreme.c run_top_k: taken = «0 → 1»; i <"
    - "total.c run_reduction: terms = {«0 → (-1)»};"
    - "total.c run_reduction: terms = {«0 → 1»};"
    - "window.c opc_place_of: coordinate(g->output_channels, output_index), {«0 → (-1)»}};"
    - "window.c opc_place_of: coordinate(g->output_channels, output_index), {«0 → 1»}};"
- reason: >-
    The index -1 is undefined in C, but lands on the channel in both structs, which is computed once more.
  mutants:
    - "window.c opc_place_of: axis = «0 → (-1)»; axis <"
- reason: >-
    The doubling that is left out would end below 32767, so it would truncate to 32766 with one more bit of shift. That
    is the same as 16383.
  mutants:
    - "sigmoid.c table_step_of: factor <= «INT16_MAX → (INT16_MAX - 1)» && bits"
- reason: >-
    The constant multiplies a whole number below 2^23. A third of that is at least 1/6 from a tie, and moves by under
    2^-8.
  mutants:
    - "approximations.c exp_near_zero: third = «715827883 → 715827882»;"
    - "approximations.c exp_near_zero: third = «715827883 → 715827884»;"
- reason: >-
    A product that is not 0 is 2^14 or more, so one doubling already takes it to an end of int16.
  mutants:
    - "fixed_point.c opc_rescale_16_bit: m.shift - «15 → 14»);"
    - "fixed_point.c opc_rescale_16_bit: shift_left_saturating(product, m.shift «- → +» 15);"
- reason: >-
    No tensor has such an axis: no list names it, and it broadcasts with length 1.
  mutants:
    - "broadcast.c opc_broadcast_source: 0; back «< → <=» x->rank; back++)"
    - "mean.c terms_from: 0; axis «< → <=» x->rank; axis++)"
    - "mean.c terms_from: axis = «0 → (-1)»; axis <"
- reason: >-
    The first round of the loop always runs, and brings the count to 0.
  mutants:
    - "mean.c divided: bits = «0 → (-1)»;"
- reason: >-
    The mark is only compared with itself, and is still no index.
  mutants:
    - "padding.h OPC_ABSENT: #define OPC_ABSENT (-«2 → 3»)"
- reason: >-
    The upper half is even, or INT32_MAX, so its mirror image is odd, or 0. Steps begin at even values, and none at 0.
  mutants:
    - "sigmoid.c logistic_q31: upper : «INT32_MAX → (INT32_MAX - 1)» - upper;"
- reason: >-
    Where the radius changes, the inputs that it gains are 7 or more from 0, and saturate both functions anyway.
  mutants:
    - "sigmoid.c run_8_bit: radius = floor(ldexp(«15 → 14», 27 -"
- reason: >-
    The octaves rise with the scale, and the specs near_powers_of_two show that no end of the two ranges moves.
  mutants:
    - "sigmoid.c table_step_of: (1 / «(float) → »log(2));"
- reason: >-
    Under either limit the shift is 31, which cuts off every difference but 0.
  mutants:
    - "normalization.c log_softmax_quantized: opc_rescale_of(fmin(ldexp(x->scale, 26), «INT32_MAX → (INT32_MAX - 1)»));"
    - "softmax.c row_8_bit: x->scale, 26), «INT32_MAX → (INT32_MAX - 1)»));"
- reason: >-
    The product stays below 2^26: the input, a stated padding and a stride are each at most 2^24 long, and under `same`
    it is less than the input's length.
  mutants:
    - "window.h opc_tap_index: position = «(int64_t) → »window * s->stride"
- reason: >-
    The extra input is all zeros, so its blocks are empty. After 16 inputs it is undefined in C, but lands on attributes
    that concatenation leaves at 0.
  mutants:
    - "concatenation.c run: 0; i «< → <=» p->input_count; i++)"
- reason: >-
    Either of two equal operands is the same result, and −0 matches 0.
  mutants:
    - "selection.c takes_second: : second «> → >=» first);"
    - "selection.c takes_second: : second «> → >=» first;"
    - "selection.c takes_second: ? second «< → <=» first :"
    - "selection.c takes_second: ? second «< → <=» first : (2)"
- reason: >-
    All operands have one dtype, and those of add_n one scale and zero point.
  mutants:
    - "add_n.c run_integer: *x = &p->inputs[«0 → 1»], *y ="
    - "comparison.c run: dtype = p->inputs[«0 → 1»].dtype;"
- reason: >-
    A valid index fits 32 bits.
  mutants:
    - "gather.c run: gathered.length + «(int32_t) → »opc_load(indices, b->inputs[1], batch"
- reason: >-
    Nothing reads the value: plain integers have no multiplier, and a gate without normalization no spread.
  mutants:
    - "add_n.c run_integer: y->scale) : «0 → (-1)»);"
    - "add_n.c run_integer: y->scale) : «0 → 1»);"
    - "division.c run_integer_div: quotient_rescale(p) : (opc_rescale){«0 → (-1)»};"
    - "division.c run_integer_div: quotient_rescale(p) : (opc_rescale){«0 → 1»};"
    - "lstm_integers.c spread_of: gate)) return (spread){«0 → (-1)»};"
    - "lstm_integers.c spread_of: gate)) return (spread){«0 → 1»};"
    - "lstm_integers.c spread_of: «if (!opc_has_input(s->p, NORM + gate)) return (spread){0}; → ;»"
    - "total.c running_integers: y->scale : «0 → (-1)»;"
    - "total.c running_integers: y->scale : «0 → 1»;"
- reason: >-
    The multiplier is applied to numbers below 2^29, which it leaves as they are either way.
  mutants:
    - "approximations.c opc_inverse_root: 1) return (opc_rescale){«INT32_MAX → (INT32_MAX - 1)», 0};"
- reason: >-
    Doubling the multiplier is the same as shifting the other factor left.
  mutants:
    - "approximations.c opc_inverse_root: shift > «0 → 1»; shift--) root"
    - "approximations.c opc_inverse_root: «for (; shift > 0; shift--) root *= 2; → ;»"
- reason: >-
    The start only stays if every value is 1 or more, and the quantizer widens the range to 0 anyway.
  mutants:
    - "batch_matmul.c dynamic_range_product: ends[2] = {«0 → 1»};"
    - "lstm_floats.c project: ends[2] = {«0 → 1»};"
- reason: >-
    It is undefined in C, but gives the same bits on x86-64.
  mutants:
    - "cast.c cast_real: 0 : «(int64_t) → »x));"
    - "cast.c of_integer: 0 - «(uint64_t) → »x : (uint64_t)x;"
- reason: >-
    An element is compared with itself, or once more with the best so far.
  mutants:
    - "conv.c quantizes_asymmetrically: o = «1 → 0»; o <"
    - "extreme.c run_arg_extreme: k = «1 → 0»; k <"
    - "extreme.c run_extreme: 1; k «< → <=» opc_view_size(&terms); k++)"
    - "extreme.c run_extreme: k = «1 → 0»; k <"
- reason: >-
    The remainder is NaN for a divisor of 0 and 0 for one of 1 or -1, and a remainder of 1 is brought to 0 by adding -1.
  mutants:
    - "division.c float_modulus: && v «< → <=» 0) ?"
    - "division.c float_modulus: && v «> → >=» 0) ||"
    - "division.c integer_modulus: -1 ? «0 → 1» : u"
    - "division.c integer_modulus: v < «0 → (-1)») ? rest"
    - "division.c integer_modulus: v > «0 → 1») || (rest"
- reason: >-
    A product below 2^31 is 0 after any of these shifts.
  mutants:
    - "division.c scaled_quotient: m.shift, -30, «62 → 61»);"
    - "division.c scaled_quotient: m.shift, -30, «62 → 63»);"
- reason: >-
    Every value of the item is 0 or next to it, so each has 0 steps, or else the scale all but vanishes.
  mutants:
    - "dynamic_range.c opc_item_quantizer_of: (opc_item_quantizer){1, 1, «0 → 1», 0};"
    - "dynamic_range.c opc_item_quantizer_of: 1, 0, «0 → (-1)»};"
    - "dynamic_range.c opc_item_quantizer_of: 0x1p-118f) return (opc_item_quantizer){«1 → 0», 1, 0,"
    - "dynamic_range.c opc_item_quantizer_of: 0x1p-118f) return (opc_item_quantizer){«1 → 2», 1, 0,"
    - "dynamic_range.c opc_item_quantizer_of: return (opc_item_quantizer){1, «1 → 0», 0, 0};"
    - "dynamic_range.c opc_item_quantizer_of: return (opc_item_quantizer){1, «1 → 2», 0, 0};"
    - "dynamic_range.c opc_item_quantizer_of: «if (reach < 0x1p-118f) return (opc_item_quantizer){1, 1, 0, 0}; → ;»"
- reason: >-
    The two ends are equally near only where the zero point is -1, which is far from a tie.
  mutants:
    - "dynamic_range.c opc_item_quantizer_of: + below «< → <=» 127 +"
- reason: >-
    Any negative number marks that nothing has been found.
  mutants:
    - "extreme.c run_top_k: best = -«1 → 2»;"
- reason: >-
    Trying every n from 1 to 32767 gives the same roots.
  mutants:
    - "functions.c reciprocal_root_q20: (n == «1 → 0») return INT64_C(1)"
    - "functions.c reciprocal_root_q20: root_of_half_q31 = «1518500250 → 1518500251»;"
    - "functions.c reciprocal_root_q20: «if (n == 1) return INT64_C(1) << 20; → ;»"
- reason: >-
    The loop goes on to 1 at least, as n is 2 or more.
  mutants:
    - "functions.c reciprocal_root_q20: k = «0 → 1»;"
- reason: >-
    The logarithm is the same for both mantissas.
  mutants:
    - "normalization.c log_q26: log_near_one(opc_clamp(mantissa, 0, «INT32_MAX → (INT32_MAX - 1)»)));"
- reason: >-
    The extra input is all zeros, which marks it as absent.
  mutants:
    - "recurrent.h opc_has_input: return i «< → <=» p->input_count &&"
- reason: >-
    The product is about as large as the float32 that was quantized, and one more rounding is within the bound.
  mutants:
    - "recurrent.h opc_on_grid: return «(double) → »q->scale * opc_centred_steps(q,"
