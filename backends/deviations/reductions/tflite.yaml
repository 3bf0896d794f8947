format: 2
deviations:
  - name: sum_wraps_in_32_bits
    when: {op: sum, dtype: [int8, uint8, int16], shifted_accumulator: ">= 2^31"}
    output: {arithmetic: total_in_32_bits}
    reason: >
      The sum is kept in 32 bits, which more than 65,536 int16 values can exceed, and a multiplier from 1 up shifts it
      left there.
    versions: ai-edge-litert 2.4.1, tensorflow 2.22.0
  - name: log_softmax_multiplier_of_one_or_less
    when: {op: log_softmax, dtype: [int8, uint8], scale: "<= 2^-26"}
    status: crash
    symptom: SIGABRT
    reason: The input can only be shifted left. Where its scale is 2^-26 or less, a check aborts the process.
    versions: ai-edge-litert 2.4.1, tensorflow 2.22.0
