format: 2
deviations:
  - name: largest_padding_overflows_the_sum
    when: {op: [avg_pool, conv], pad_mode: [max_negative, max_positive], padded: true}
    output: {arithmetic: sum_in_float32}
    reason: >
      The sum is a float32, and an average divides it last. Two cells of such padding in a window make it infinite,
      or NaN under weights of both signs, even where the result is finite.
    versions: "0.5.1"
