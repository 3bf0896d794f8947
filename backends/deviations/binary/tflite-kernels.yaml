format: 2
deviations:
  - name: quotient_shift_out_of_range
    when:
      - {op: div, quantized: true, greatest_shift: ">= 32"}
      - {op: div, quantized: true, least_shift: "< 0"}
    output: {arithmetic: quotient_with_unchecked_shift}
    reason: >
      The dividend is moved left to fill 32 bits, and the quotient is moved back by a count that is not checked. For a
      dividend near its zero point that reaches 32, which x86 takes for 0, so a result near 0 comes out large.
    versions: tflite-micro 0.dev20261023182759, ai-edge-litert 2.4.1, tensorflow 2.22.0
