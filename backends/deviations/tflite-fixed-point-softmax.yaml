# Faults of the 8-bit softmax and log_softmax that Micro and the reference kernels share. The optimized ones use tables.
format: 2
deviations:
  - name: softmax_shifts_past_31
    when: {op: softmax, dtype: [int8, uint8], output_dtype: [int8, uint8], exp_sum: ">= 2^9"}
    status: crash
    symptom: SIGABRT
    reason: >
      Once a row's exponentials sum to 512, as 512 equal values do, the last shift passes 31 and a check aborts the
      process.
    versions: &all tflite-micro 0.dev20261023182759, ai-edge-litert 2.4.1, tensorflow 2.22.0
    link: https://github.com/tensorflow/tflite-micro/issues/3499
  - name: softmax_sum_wraps
    when: {op: softmax, dtype: int8, output_dtype: int16, exp_sum: ">= 2^13"}
    output: {arithmetic: softmax_sum_in_32_bits}
    reason: The sum of a row's exponentials has 19 fractional bits in 32, so it wraps at 8,192.
    versions: *all
  - name: softmax_multiplier_of_one_or_less
    when: {op: softmax, dtype: [int8, uint8], exponent_step: "<= 2^-26"}
    status: crash
    symptom: SIGABRT
    reason: The input can only be shifted left. Where scale · beta is 2^-26 or less, a check aborts the process.
    versions: *all
  - name: log_softmax_sum_wraps
    when: {op: log_softmax, dtype: [int8, uint8], exp_sum: ">= 2^12"}
    output: {arithmetic: exponentials_in_32_bits}
    reason: The exponentials are summed with 19 fractional bits in 32, so a flat row of 4,096 values wraps.
    versions: *all
