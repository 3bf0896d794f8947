format: 2
include: [tflite-kernels.yaml, tflite-fixed-point-softmax.yaml, tflite-scalar-hard-swish.yaml, "*/tflite-micro.yaml"]
deviations:
  - name: int32_add_ignores_activation
    when: {op: add, dtype: int32, activation: "!= none"}
    output: {arithmetic: no_activation}
    reason: The int32 kernel clamps to the ends of int32, whatever the fused activation.
    versions: 0.dev20261023182759
  - name: fully_connected_shift_out_of_range
    when:
      - {op: fully_connected, dtype: int8, multiplier: ">= 1", shifted_accumulator: ">= 2^31"}
      - {op: fully_connected, dtype: int16, bias: int32, multiplier: ">= 1", shifted_accumulator: ">= 2^31"}
      - {op: fully_connected, dtype: int16, bias: [int64, none], multiplier: ">= 2^15"}
    output: {arithmetic: [wrapped_left_shift, negative_shift_in_64_bits]}
    reason: >
      It rescales as the convolutions do: a 32-bit accumulator wraps in its left shift, and a 64-bit one is shifted
      right by a negative amount.
    versions: 0.dev20261023182759
  - name: int16_pad_ignores_zero_point
    when: {op: pad, dtype: int16, mode: zero, zero_point: "!= 0"}
    output: {arithmetic: padded_with_stored_zero}
    reason: The int16 kernel pads with a stored 0, and does not refuse another zero point.
    versions: 0.dev20261023182759
  - name: sigmoid_radius_out_of_range
    when: {op: [logistic, tanh], dtype: int8, scale: ["< 2^-28", ">= 2^36"]}
    output: {arithmetic: sigmoid_radius_from_wrapped_shift}
    reason: The cut-off beyond which the output saturates comes from a shift by a negative amount, or by 64 or more.
    versions: 0.dev20261023182759
  - name: relu6_ignores_output_quantization
    when:
      - {op: relu6, multiplier: "!= 1"}
      - {op: relu6, zero_point: "!= output_zero_point"}
    output: {arithmetic: stored_input_clamped}
    reason: The kernel only clamps the stored input, as if the output had the input's scale and zero point.
    versions: 0.dev20261023182759
  - name: relu6_casts_before_clamping
    when: {op: relu6, scale: "<= 2.7939677e-9"}
    output: {arithmetic: stored_input_clamped}
    reason: 6 over the input's scale is cast to int32 before it is clamped, so the upper end may be negative.
    versions: 0.dev20261023182759
  - name: slice_index_wraps
    when: {op: strided_slice, next_index: ">= 2^31"}
    status: [fail, crash]
    symptom: [SIGSEGV, SIGBUS]
    reason: The 32-bit index wraps when the stride is added, so the loop goes on, far outside the input and the output.
    versions: 0.dev20261023182759
  - name: comparison_aborts_from_scale_one
    when:
      - {op: [less, less_equal, greater, greater_equal, equal, not_equal], dtype: [int8, uint8], scale: ">= 1"}
      - {op: [less, less_equal, greater, greater_equal, equal, not_equal], dtype: [int8, uint8], b_scale: ">= 1"}
    status: crash
    symptom: SIGABRT
    reason: An operand's scale is taken as a multiplier that must be below 1, and a check aborts.
    versions: 0.dev20261023182759
