format: 2
deviations:
  - name: cumsum_starts_at_the_offset
    when: {op: cumsum, dtype: int8, zero_point: "!= 0"}
    output: {arithmetic: running_sum_from_offset}
    reason: >
      The accumulator starts at minus the input's zero point, which each term then loses too. So every result is off
      by the zero point times the input's scale.
    versions: &seen tflite-micro 0.dev20261023182759
  - name: cumsum_wraps_in_32_bits
    when: {op: cumsum, dtype: int8, accumulator: ">= 2^31"}
    output: {arithmetic: running_sum_from_offset}
    reason: The accumulator has 19 fractional bits in 32, so it wraps at a sum of 4,096 steps, as of 33 values of 127.
    versions: *seen
  - name: cumsum_multiplier_of_one_or_more
    when: {op: cumsum, dtype: int8, multiplier: ">= 2^19"}
    status: crash
    symptom: SIGABRT
    reason: A running sum can only be shifted right. Where its multiplier reaches 1, a check aborts the process.
    versions: *seen
  - name: sum_wraps_in_32_bits
    when: {op: sum, dtype: [int8, int16], shifted_accumulator: ">= 2^31"}
    output: {arithmetic: total_in_32_bits}
    reason: >
      The sum is kept in 32 bits, which more than 65,536 int16 values can exceed, and a multiplier from 1 up shifts it
      left there.
    versions: *seen
  - name: log_softmax_multiplier_of_one_or_less
    when: {op: log_softmax, dtype: [int8, uint8], scale: "<= 2^-26"}
    status: crash
    symptom: SIGABRT
    reason: The input can only be shifted left. Where its scale is 2^-26 or less, a check aborts the process.
    versions: *seen
