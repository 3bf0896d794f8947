# One small change to a valid case each. Written by `python -m tools.invalid`.
op: cached_attention
cases:
  - name: query_longer
    inputs:
      - {dtype: float32, shape: [4, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 2]}
      - {dtype: float32, shape: [3, 2, 1, 3]}
      - {dtype: float32, shape: [3, 2, 1, 2]}
    output: reject
  - name: query_shorter
    inputs:
      - {dtype: float32, shape: [2, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 2]}
      - {dtype: float32, shape: [3, 2, 1, 3]}
      - {dtype: float32, shape: [3, 2, 1, 2]}
    output: reject
  - name: query_without_axes
    inputs:
      - {dtype: float32, shape: []}
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 2]}
      - {dtype: float32, shape: [3, 2, 1, 3]}
      - {dtype: float32, shape: [3, 2, 1, 2]}
    output: reject
  - name: key_longer
    inputs:
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [4, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 2]}
      - {dtype: float32, shape: [3, 2, 1, 3]}
      - {dtype: float32, shape: [3, 2, 1, 2]}
    output: reject
  - name: key_shorter
    inputs:
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 2]}
      - {dtype: float32, shape: [3, 2, 1, 3]}
      - {dtype: float32, shape: [3, 2, 1, 2]}
    output: reject
  - name: key_longer_2
    inputs:
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 3, 3]}
      - {dtype: float32, shape: [3, 2, 2, 2]}
      - {dtype: float32, shape: [3, 2, 1, 3]}
      - {dtype: float32, shape: [3, 2, 1, 2]}
    output: reject
  - name: key_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [2, 3, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 2]}
      - {dtype: float32, shape: [3, 2, 1, 3]}
      - {dtype: float32, shape: [3, 2, 1, 2]}
    output: reject
  - name: key_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 2]}
      - {dtype: float32, shape: [3, 2, 1, 3]}
      - {dtype: float32, shape: [3, 2, 1, 2]}
    output: reject
  - name: value_longer
    inputs:
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [4, 2, 2, 2]}
      - {dtype: float32, shape: [3, 2, 1, 3]}
      - {dtype: float32, shape: [3, 2, 1, 2]}
    output: reject
  - name: value_shorter
    inputs:
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 2, 2]}
      - {dtype: float32, shape: [3, 2, 1, 3]}
      - {dtype: float32, shape: [3, 2, 1, 2]}
    output: reject
  - name: value_longer_2
    inputs:
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 3, 2]}
      - {dtype: float32, shape: [3, 2, 1, 3]}
      - {dtype: float32, shape: [3, 2, 1, 2]}
    output: reject
  - name: value_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [2, 3, 2, 2, 2]}
      - {dtype: float32, shape: [3, 2, 1, 3]}
      - {dtype: float32, shape: [3, 2, 1, 2]}
    output: reject
  - name: value_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 2]}
      - {dtype: float32, shape: [3, 2, 1, 3]}
      - {dtype: float32, shape: [3, 2, 1, 2]}
    output: reject
  - name: past_key_longer
    inputs:
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 2]}
      - {dtype: float32, shape: [4, 2, 1, 3]}
      - {dtype: float32, shape: [3, 2, 1, 2]}
    output: reject
  - name: past_key_shorter
    inputs:
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 2]}
      - {dtype: float32, shape: [2, 2, 1, 3]}
      - {dtype: float32, shape: [3, 2, 1, 2]}
    output: reject
  - name: past_key_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 2]}
      - {dtype: float32, shape: [2, 3, 2, 1, 3]}
      - {dtype: float32, shape: [3, 2, 1, 2]}
    output: reject
  - name: past_key_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 2]}
      - {dtype: float32, shape: [2, 1, 3]}
      - {dtype: float32, shape: [3, 2, 1, 2]}
    output: reject
  - name: past_value_longer
    inputs:
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 2]}
      - {dtype: float32, shape: [3, 2, 1, 3]}
      - {dtype: float32, shape: [4, 2, 1, 2]}
    output: reject
  - name: past_value_shorter
    inputs:
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 2]}
      - {dtype: float32, shape: [3, 2, 1, 3]}
      - {dtype: float32, shape: [2, 2, 1, 2]}
    output: reject
  - name: past_value_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 2]}
      - {dtype: float32, shape: [3, 2, 1, 3]}
      - {dtype: float32, shape: [2, 3, 2, 1, 2]}
    output: reject
  - name: past_value_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 2, 2]}
      - {dtype: float32, shape: [3, 2, 1, 3]}
      - {dtype: float32, shape: [2, 1, 2]}
    output: reject
  - name: key_shorter_2
    attrs: {factor: 0.125, softcap: 2.0}
    inputs:
      - {dtype: float32, shape: [3, 4, 3, 2]}
      - {dtype: float32, shape: [3, 1, 2, 2]}
      - {dtype: float32, shape: [3, 1, 3, 2]}
      - {dtype: float32, shape: [3, 1, 3, 2]}
      - {dtype: float32, shape: [3, 1, 3, 2]}
    output: reject
  - name: value_shorter_2
    attrs: {factor: 0.125, softcap: 2.0}
    inputs:
      - {dtype: float32, shape: [3, 4, 3, 2]}
      - {dtype: float32, shape: [3, 1, 3, 2]}
      - {dtype: float32, shape: [3, 1, 2, 2]}
      - {dtype: float32, shape: [3, 1, 3, 2]}
      - {dtype: float32, shape: [3, 1, 3, 2]}
    output: reject
  - name: query_longer_2
    attrs: {factor: 0.125}
    inputs:
      - {dtype: float32, shape: [3, 2, 3, 2]}
      - {dtype: float32, shape: [3, 1, 3, 2]}
      - {dtype: float32, shape: [3, 1, 3, 2]}
      - {dtype: float32, shape: [3, 1, 2, 2]}
      - {dtype: float32, shape: [3, 1, 2, 2]}
      - {dtype: float32, shape: [2, 5]}
    output: reject
  - name: mask_longer
    attrs: {factor: 0.125}
    inputs:
      - {dtype: float32, shape: [3, 2, 2, 2]}
      - {dtype: float32, shape: [3, 1, 3, 2]}
      - {dtype: float32, shape: [3, 1, 3, 2]}
      - {dtype: float32, shape: [3, 1, 2, 2]}
      - {dtype: float32, shape: [3, 1, 2, 2]}
      - {dtype: float32, shape: [3, 5]}
    output: reject
  - name: mask_shorter
    attrs: {factor: 0.125}
    inputs:
      - {dtype: float32, shape: [3, 2, 2, 2]}
      - {dtype: float32, shape: [3, 1, 3, 2]}
      - {dtype: float32, shape: [3, 1, 3, 2]}
      - {dtype: float32, shape: [3, 1, 2, 2]}
      - {dtype: float32, shape: [3, 1, 2, 2]}
      - {dtype: float32, shape: [2, 4]}
    output: reject
  - name: mask_with_an_axis_less
    attrs: {factor: 0.125}
    inputs:
      - {dtype: float32, shape: [3, 2, 2, 2]}
      - {dtype: float32, shape: [3, 1, 3, 2]}
      - {dtype: float32, shape: [3, 1, 3, 2]}
      - {dtype: float32, shape: [3, 1, 2, 2]}
      - {dtype: float32, shape: [3, 1, 2, 2]}
      - {dtype: float32, shape: [5]}
    output: reject
  - name: mask_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [2, 3, 2, 7]}
      - {dtype: float32, shape: [2, 1, 2, 7]}
      - {dtype: float32, shape: [2, 1, 2, 3]}
      - {dtype: float32, shape: [2, 1, 2, 7]}
      - {dtype: float32, shape: [2, 1, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
    output: reject
  - name: query_shorter_2
    inputs:
      - {dtype: float32, shape: [2, 1, 2, 4]}
      - {dtype: float32, shape: [2, 1, 3, 4]}
      - {dtype: float32, shape: [2, 1, 3, 4]}
      - {dtype: float32, shape: [2, 1, 2, 4]}
      - {dtype: float32, shape: [2, 1, 2, 4]}
      - {dtype: bool, shape: [3, 5]}
    output: reject
