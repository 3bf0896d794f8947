op: avg_pool
matrix: {shape: [[1, 6, 6, 3]], kernel: 3, padding: same, pad_mode: max_positive}
