# Operands that do not broadcast.
op: select
cases:
  - name: condition_differs
    inputs: [{dtype: bool, shape: [4]}, {dtype: float32, shape: [2, 3]}, {dtype: float32, shape: [2, 3]}]
    output: reject
  - name: operands_differ
    inputs: [{dtype: bool, shape: [2, 3]}, {dtype: float32, shape: [2, 3]}, {dtype: float32, shape: [2, 4]}]
    output: reject
