# Faults that the reference and the optimized kernels share, and that Micro has in another form or not at all.
format: 2
include: [tflite-kernels.yaml, "*/tflite-interpreter.yaml"]
deviations:
  - name: relu6_casts_before_clamping
    when: {op: relu6, output_scale: "<= 2.7939677e-9"}
    output: {arithmetic: activation_end_cast_to_int32}
    reason: 6 over the output's scale is cast to int32 before it is clamped, so the upper end may be negative.
    versions: ai-edge-litert 2.4.1, tensorflow 2.22.0
  - name: comparison_aborts_at_scale_one
    when:
      - {op: [less, less_equal, greater, greater_equal, equal, not_equal], dtype: [int8, uint8], scale: 1}
      - {op: [less, less_equal, greater, greater_equal, equal, not_equal], dtype: [int8, uint8], b_scale: 1}
    status: crash
    symptom: SIGABRT
    reason: An operand's scale is taken as a multiplier that is either below 1 or above it, and a check aborts.
    versions: ai-edge-litert 2.4.1, tensorflow 2.22.0
  - name: comparison_only_shifts_right
    when:
      - {op: [less, less_equal, greater, greater_equal, equal, not_equal], dtype: [int8, uint8], scale: "> 1"}
      - {op: [less, less_equal, greater, greater_equal, equal, not_equal], dtype: [int8, uint8], b_scale: "> 1"}
    output: {arithmetic: right_shift_only}
    reason: An operand is rescaled by a step that can only shift right, so a scale above 1 is a shift by a negative count.
    versions: ai-edge-litert 2.4.1, tensorflow 2.22.0
