format: 2
include: [xnnpack-floats.yaml, unary/xnnpack.yaml]
deviations:
  - name: max_pool_needs_a_stride
    when: {op: max_pool, spatial_rank: "< 3", padded: false, dilation: 1, rounding: floor, stride_width: kernel_width}
    status: error
    symptom: IndexError
    reason: The partitioner reads the stride of `max_pool2d` even where the call leaves it out.
    versions: &seen "1.4.1"
  - name: infinite_padding_does_not_serialize
    when:
      - {op: max_pool, padding_is_even: false, pad_mode: clipped}
      - {op: max_pool, overhang: "> 0", rounding: ceil}
    status: error
    symptom: CalledProcessError
    reason: The pad with −inf that uneven padding needs is written as JSON that `flatc` cannot read.
    versions: *seen
  - name: selection_may_lose_nan
    when: {op: [maximum, minimum], has_nan: true}
    output: {arithmetic: either_operand_beside_nan}
    reason: Maximum and minimum give their second operand beside NaN, where PyTorch gives NaN.
    versions: *seen
  - name: root_of_infinity_is_nan
    when: {op: [sqrt, rsqrt], dtype: float32, has_infinity: true}
    output: {elements: {input: "> 3.41e38"}, values: nan}
    reason: The estimate of the reciprocal root is 0, and a Newton step multiplies it by the input.
    versions: *seen
  - name: float16_sine_loses_digits
    when: {op: [sin, cos], dtype: float16}
    output: {distance: {atol: 0.15}}
    reason: The error is up to 2e-3 within two turns, and grows to 0.15 at 21,000.
    versions: *seen
  - name: float16_sine_leaves_its_range
    when: {op: [sin, cos], dtype: float16, centred_input: ">= 21500"}
    output: {elements: {input: ["<= -21500", ">= 21500"]}, distance: {atol: 55}}
    reason: From an angle of 21,504 the turns are not all taken off, and results reach 55.
    versions: *seen
  - name: float16_tanh_is_a_few_steps_off
    when: {op: tanh, dtype: float16}
    output: {distance: {ulp: 4}}
    reason: Its approximation is up to four float16 steps off, which is 2e-3 near ±1.
    versions: *seen
