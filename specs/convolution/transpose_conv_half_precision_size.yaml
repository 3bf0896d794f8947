# A stated size of the output, for the 16-bit floats.
op: transpose_conv
matrix: {dtype: [float16, bfloat16], shape: [1, 3, 4, 2], kernel: 3, stride: 2, padding: same, output_size: [[5, 7]]}
