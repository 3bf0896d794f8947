op: resize_nearest
cases:
  - name: shows
    attrs: {output_size: [4, 6]}
    inputs:
      - {dtype: float32, shape: [1, 2, 3, 2]}
  - name: clean
    attrs: {output_size: [4, 6]}
    inputs:
      - {dtype: float32, shape: [1, 2, 3, 1]}
