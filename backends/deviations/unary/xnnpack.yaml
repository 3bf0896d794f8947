format: 2
deviations:
  - name: roots_of_huge_inputs_are_half_too_large
    when: {op: [sqrt, rsqrt], dtype: float32, greatest_input: ">= 8.5e37"}
    output: {elements: {input: 8.507e37..3.41e38}, distance: {rtol: 0.5001}}
    reason: >
      A Newton step squares the estimate of 1 / √x. From 2^126 that square is subnormal and is flushed, so the step
      multiplies by 1.5.
    versions: &seen ai-edge-litert 2.4.1
  - name: rsqrt_of_zero_is_nan
    when: {op: rsqrt, dtype: float32, least_magnitude: "< 2^-126"}
    output: {elements: {input: -1.1754943e-38..1.1754943e-38}, values: nan}
    reason: The estimate is infinite, and the Newton step multiplies it by the input, 0.
    versions: *seen
  - name: log_near_one_is_coarse
    when: {op: log, dtype: float32, greatest_input: ">= 0.7", least_input: "<= 1.42"}
    output: {elements: {input: [0.7..0.99999995, 1.0000001..1.42]}, distance: {atol: 1.5e-7}}
    reason: Results near 0 keep an absolute error of 1.3e-7, so the logarithm of 1.0001 has three right digits.
    versions: *seen
  - name: log_of_huge_inputs_is_infinite
    when: {op: log, dtype: float32, greatest_input: ">= 2.406e38"}
    variants: [avx512]
    output: {elements: {input: 2.406e38..3.41e38}, values: inf}
    reason: Inputs from 2^127.5 up give infinity, as if they overflowed when multiplied by √2.
    versions: *seen
  - name: log_of_huge_inputs_is_coarse
    when: {op: log, dtype: float32, greatest_input: ">= 2.406e38"}
    variants: &older_x86 [avx2, sse4, sse4-qemu]
    output: {elements: {input: 2.406e38..3.41e38}, distance: {atol: 0.35}}
    reason: Inputs from 2^127.5 up give results that are up to half of ln 2 off.
    versions: *seen
  - name: log_of_nan_is_finite
    when: {op: log, dtype: float32, has_nan: true}
    variants: *older_x86
    output: {arithmetic: log_of_nan_as_a_number}
    reason: NaN gives 88.78, a little more than the logarithm of the greatest float.
    versions: *seen
  - name: exp_loses_digits_of_its_argument
    when: {op: exp, dtype: float32, centred_input: ">= 4"}
    output: {elements: {input: [-88..-4, 4..88.38]}, distance: {rtol: 4.2e-6}}
    reason: The relative error grows with the input, to 33 epsilons, as if x / ln 2 were rounded to float32 first.
    versions: *seen
  - name: exp_overflows_early
    when: {op: exp, dtype: float32, greatest_input: ">= 88.376"}
    output: {elements: {input: 88.376..88.723}, values: inf}
    reason: Results from 2^127.5 up are infinite, although float32 holds them up to 2^128.
    versions: *seen
  - name: exp_of_nan_is_zero
    when: {op: exp, dtype: float32, has_nan: true}
    output: {arithmetic: exp_of_nan_as_zero}
    reason: NaN gives 0, as an input far below 0 does.
    versions: *seen
  - name: sine_of_large_angles_is_coarse
    when: {op: [sin, cos], dtype: float32, centred_input: ">= 1e5"}
    output: {elements: {input: [-2.6e7..-1e5, 1e5..2.6e7]}, distance: {atol: 5e-5}}
    reason: Whole turns are taken off with too few digits of π, so the error grows with the angle, to 1.6e-5 at 1e7.
    versions: *seen
  - name: sine_without_fused_steps_is_coarser
    when: {op: [sin, cos], dtype: float32, centred_input: ">= 25000"}
    variants: [sse4, sse4-qemu]
    output: {elements: {input: [-2.6e7..-25000, 25000..2.6e7]}, distance: {atol: 2}}
    reason: Without a fused multiply-add the whole turns are rounded before they are taken off, which costs 0.5 at 1e7.
    versions: *seen
  - name: float16_sine_without_fused_steps_is_coarser
    when: {op: [sin, cos], dtype: float16}
    variants: [sse4, sse4-qemu]
    output: {distance: {atol: 2e-3}}
    reason: The same rounding of the whole turns costs the float16 kernel up to 2e-3.
    versions: *seen
  - name: sine_of_huge_angles_is_unbounded
    when: {op: [sin, cos], dtype: float32, centred_input: ">= 2.6e7"}
    output: {elements: {input: [-3.41e38..-2.6e7, 2.6e7..3.41e38]}}
    reason: >
      From 2^22 turns, what is left of the angle is no longer within a turn. The result leaves [-1, 1] from 1.5e8 on,
      and is NaN for the largest angles.
    versions: *seen
  - name: float16_sine_and_tanh_are_coarse
    when: {op: [sin, cos, tanh], dtype: float16}
    output: {distance: {rtol: 1e-3}}
    reason: The float16 kernels have short approximations, and miss the nearest value by one step.
    versions: *seen
  - name: float16_logistic_is_coarse
    when: {op: logistic, dtype: float16}
    output: {distance: {atol: 6.2e-5, rtol: 2.5e-3}}
    reason: The float16 kernel is up to two steps off, and gives 0 for a result that would be subnormal.
    versions: *seen
  - name: float16_gelu_is_coarse
    when: {op: gelu, dtype: float16, approximate: false}
    output: {elements: {input: -5..3.5}, distance: {atol: 4e-3}}
    reason: The gate has an absolute error of about one float16 step of 1, so gelu(-3.37) is -0.0041, not -0.0013.
    versions: *seen
  - name: float16_tanh_gelu_is_coarse
    when: {op: gelu, dtype: float16, approximate: true}
    output: {elements: {input: "> -4"}, distance: {atol: 2.1e-3, rtol: 1e-3}}
    reason: The gate is up to 5.4e-4 off, and stops that far short of 1, so a large input loses one step.
    versions: *seen
  - name: float16_tanh_gelu_never_closes
    when: {op: gelu, dtype: float16, approximate: true, least_input: "<= -4"}
    output: {arithmetic: gate_left_ajar}
    reason: From -4 down the gate stays at 5.4e-4, so the result grows with the input, to -35.4 in place of 0.
    versions: *seen
