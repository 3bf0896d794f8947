# Each fused activation. After: a clamp that is left out, or whose ends ignore the output's quantization.
op: div
matrix:
  dtype: [float32, int32, int8, uint8, int16]
  shape: [3, 43]
  activation: [none, relu, relu6, relu_n1_to_1]
