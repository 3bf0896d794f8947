# Masks that are shared along each axis.
op: attention
cases:
  - name: float32_shared_by_heads
    inputs:
      - &q {dtype: float32, shape: [2, 3, 4, 8]}
      - &k {dtype: float32, shape: [2, 3, 5, 8]}
      - *k
      - {dtype: float32, shape: [2, 1, 4, 5]}
  - {name: float32_shared_by_batches, inputs: [*q, *k, *k, {dtype: float32, shape: [1, 3, 4, 5]}]}
  - {name: float32_shared_by_queries, inputs: [*q, *k, *k, {dtype: float32, shape: [2, 3, 1, 5]}]}
  - {name: float32_shared_by_all, inputs: [*q, *k, *k, {dtype: float32, shape: [1, 1, 1, 5]}]}
  - {name: float32_shared_by_heads_and_queries, inputs: [*q, *k, *k, {dtype: float32, shape: [2, 1, 1, 5]}]}
  - {name: bool_shared_by_heads, inputs: [*q, *k, *k, {dtype: bool, shape: [2, 1, 4, 5]}]}
  - {name: bool_shared_by_batches, inputs: [*q, *k, *k, {dtype: bool, shape: [1, 3, 4, 5]}]}
  - {name: bool_shared_by_queries, inputs: [*q, *k, *k, {dtype: bool, shape: [2, 3, 1, 5]}]}
  - {name: bool_shared_by_all, inputs: [*q, *k, *k, {dtype: bool, shape: [1, 1, 1, 5]}]}
  - {name: bool_shared_by_heads_and_queries, inputs: [*q, *k, *k, {dtype: bool, shape: [2, 1, 1, 5]}]}
  - name: float32_grouped_shared_by_heads
    inputs:
      - &grouped {dtype: float32, shape: [2, 6, 4, 8]}
      - *k
      - *k
      - {dtype: float32, shape: [2, 1, 4, 5]}
  - {name: float32_grouped_not_shared, inputs: [*grouped, *k, *k, {dtype: float32, shape: [2, 6, 4, 5]}]}
  - {name: bool_grouped_shared_by_heads, inputs: [*grouped, *k, *k, {dtype: bool, shape: [2, 1, 4, 5]}]}
