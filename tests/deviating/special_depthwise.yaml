op: depthwise_conv
matrix: {shape: [[1, 6, 7, 9]], kernel: [[2, 3]], values: special, filter_values: random}
