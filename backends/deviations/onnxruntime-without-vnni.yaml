format: 2
include: [onnxruntime.yaml]
deviations:
  - name: uint8_by_int8_saturates
    when: {op: [matmul_integer, conv, fully_connected], dtype: uint8, weights_dtype: int8, largest_weight: "> 64"}
    output: {arithmetic: pairs_saturate_in_16_bits}
    reason: >
      On x86 without VNNI, the products of uint8 inputs and int8 weights are added in pairs that saturate at 16 bits.
      Weights of 7 bits avoid it, as `reduce_range` makes them, and so does the option `session.x64quantprecision`.
    versions: "1.32.0"
