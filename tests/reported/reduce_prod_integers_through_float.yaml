op: reduce_prod
cases:
  - name: shows
    attrs: {axes: [0]}
    inputs:
      - {dtype: int32, shape: [2], data: [4099, 4099]}
  - name: clean
    attrs: {axes: [0]}
    inputs:
      - {dtype: int32, shape: [2], data: [3, 4099]}
