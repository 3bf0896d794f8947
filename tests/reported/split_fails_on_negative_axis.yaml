op: split_v
cases:
  - name: shows
    attrs: {axis: -1, sizes: [32, 32, 32, 32]}
    inputs:
      - {dtype: bfloat16, shape: [4, 128]}
  - name: clean
    attrs: {axis: 1, sizes: [32, 32, 32, 32]}
    inputs:
      - {dtype: bfloat16, shape: [4, 128]}
