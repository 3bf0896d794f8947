# An axis past 255, and more than 65,535 elements. After: narrow counters, and work that is cut into blocks.
op: [abs, exp, gelu, floor, cast, leaky_relu, log_softmax, top_k, dynamic_quantize, slice, add_n]
matrix:
  shape: [259, 257]
