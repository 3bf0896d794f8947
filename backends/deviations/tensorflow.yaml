format: 1
deviations:
  - name: quantize_casts_before_clamping
    when:
      - {op: quantize, dtype: float32, output_dtype: [int8, uint8], unclamped: ">= 2^31"}
      - {op: quantize, dtype: float32, output_dtype: int32, unclamped: "> 2^31"}
      - {op: quantize, dtype: float32, has_nan: true}
    reason: UniformQuantize casts to int32 before it clamps, so a value that does not fit can end at the wrong end.
    versions: 2.22.0
  - name: zero_point_wraps
    when:
      - {op: [dequantize, quantize], dtype: int32, zero_point: "!= 0", centred_input: ">= 2^31"}
      - {op: quantize, dtype: [int8, int32], output_zero_point: "!= 0", unclamped: ">= 2^31"}
    reason: UniformDequantize and UniformRequantize subtract and add zero points in 32 bits, where they wrap.
    versions: 2.22.0
