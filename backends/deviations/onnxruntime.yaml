format: 2
include: ["*/onnxruntime.yaml"]
deviations:
  - name: float_to_int32_overflow
    when: {op: [mul, add], dtype: [int8, uint8], unclamped: ">= 2^31"}
    output: {arithmetic: result_cast_to_int32}
    reason: >
      QLinearMul and QLinearAdd convert their float result to int32 before they saturate it. On x86 a result from 2^31
      up converts to the least int32, so the output is the type's least value instead of its greatest.
    versions: "1.32.0"
    variants: [avx2, sse4]
  - name: logistic_tail_is_noise
    when: {op: logistic, dtype: float32, least_input: "<= -4"}
    output: {elements: {input: -18..-4}, distance: {atol: 2e-7}}
    reason: >
      The kernel adds ½ to an odd rational function, so small results keep that function's absolute error of up to
      1.4e-7, and may even rise as the input falls: 7.1e-8 comes out as 2.1e-7.
    versions: "1.32.0"
  - name: dequantized_operand_overflows
    when: {op: [add, sub], dtype: int16, scale: ">= 2^114"}
    output: {arithmetic: nan_from_infinite_operands}
    reason: int16 operands are dequantized to float32, which cannot hold them. Two infinities then cancel to NaN.
    versions: "1.32.0"
