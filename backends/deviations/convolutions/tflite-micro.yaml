format: 2
deviations:
  - name: transpose_conv_reads_bias_as_int64
    output_varies: true
    when: {op: transpose_conv, dtype: int16, bias: int32}
    output: {arithmetic: bias_read_as_int64}
    reason: >
      The int16 kernel takes any bias that is not int16 to be int64, and does not refuse an int32 one. It joins
      neighbouring values, and reads as far again past the bias's end.
    versions: 0.dev20261023182759
