format: 2
deviations:
  - name: log_of_subnormal_in_tail
    when: {op: log, dtype: float32, least_magnitude: "< 2^-126"}
    output: {arithmetic: log_tail_reads_subnormals}
    reason: >
      Vectors take a subnormal for 0, and give -inf. The last elements go to the C library, which reads its bits and
      then computes with subnormals flushed: a negative one gives NaN, and each positive one the logarithm of 2^-150.
    versions: 2.22.1
