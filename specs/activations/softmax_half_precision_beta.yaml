# A factor in the exponent of the 16-bit floats.
op: softmax
matrix: {dtype: [float16, bfloat16], shape: [3, 9], beta: 0.25}
