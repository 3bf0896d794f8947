format: 2
deviations:
  - name: abs_and_prelu_left_shift_wraps
    when: {op: [abs, prelu, rsqrt], quantized: true, shifted_accumulator: ">= 2^31"}
    output: {arithmetic: [wrapped_left_shift, emptied_left_shift]}
    reason: A multiplier of 1 or more starts with a left shift in 32 bits, which wraps, as in the other operators.
    versions: &all tflite-micro 0.dev20261023182759, ai-edge-litert 2.4.1, tensorflow 2.22.1
  - name: rsqrt_shifts_too_far
    when: {op: rsqrt, multiplier: 2.3283064e-10..0.000244140625}
    output: {arithmetic: long_right_shift}
    reason: >
      The root's 20 fractional bits are added to the multiplier's right shift, which passes 31 below a multiplier of
      2^-12. Results that should be 0 may then be the greatest output.
    versions: *all
