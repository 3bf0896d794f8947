# Operands that do not fit each other.
op: [add, sub, mul, div, maximum, minimum, squared_difference, floor_div, floor_mod, pow, equal, not_equal, less,
  less_equal, greater, greater_equal]
cases:
  - name: last_axes_differ
    inputs: [{dtype: float32, shape: [2, 3]}, {dtype: float32, shape: [4]}]
    output: reject
  - name: first_axes_differ
    inputs: [{dtype: float32, shape: [2, 3]}, {dtype: float32, shape: [3, 3]}]
    output: reject
  - name: same_size_other_shape
    inputs: [{dtype: float32, shape: [2, 3]}, {dtype: float32, shape: [3, 2]}]
    output: reject
