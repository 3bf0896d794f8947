# One small change to a valid case each. Written by `python -m tools.invalid`.
op: select
cases:
  - name: condition_longer
    attrs: {broadcasting: rows}
    inputs:
      - {dtype: bool, shape: [4, 5]}
      - {dtype: float32, shape: [3, 5]}
      - {dtype: float32, shape: [3, 5]}
    output: reject
  - name: condition_shorter
    attrs: {broadcasting: rows}
    inputs:
      - {dtype: bool, shape: [2, 5]}
      - {dtype: float32, shape: [3, 5]}
      - {dtype: float32, shape: [3, 5]}
    output: reject
  - name: condition_with_an_axis_more
    attrs: {broadcasting: rows}
    inputs:
      - {dtype: bool, shape: [2, 3, 5]}
      - {dtype: float32, shape: [3, 5]}
      - {dtype: float32, shape: [3, 5]}
    output: reject
  - name: condition_with_an_axis_less
    attrs: {broadcasting: rows}
    inputs:
      - {dtype: bool, shape: [5]}
      - {dtype: float32, shape: [3, 5]}
      - {dtype: float32, shape: [3, 5]}
    output: reject
  - name: a_longer
    attrs: {broadcasting: rows}
    inputs:
      - {dtype: bool, shape: [3, 5]}
      - {dtype: float32, shape: [4, 5]}
      - {dtype: float32, shape: [3, 5]}
    output: reject
  - name: a_shorter
    attrs: {broadcasting: rows}
    inputs:
      - {dtype: bool, shape: [3, 5]}
      - {dtype: float32, shape: [2, 5]}
      - {dtype: float32, shape: [3, 5]}
    output: reject
  - name: a_without_axes
    attrs: {broadcasting: rows}
    inputs:
      - {dtype: bool, shape: [3, 5]}
      - {dtype: float32, shape: []}
      - {dtype: float32, shape: [3, 5]}
    output: reject
  - name: b_longer
    attrs: {broadcasting: rows}
    inputs:
      - {dtype: bool, shape: [3, 5]}
      - {dtype: float32, shape: [3, 5]}
      - {dtype: float32, shape: [4, 5]}
    output: reject
  - name: b_shorter
    attrs: {broadcasting: rows}
    inputs:
      - {dtype: bool, shape: [3, 5]}
      - {dtype: float32, shape: [3, 5]}
      - {dtype: float32, shape: [2, 5]}
    output: reject
  - name: b_with_an_axis_more
    attrs: {broadcasting: rows}
    inputs:
      - {dtype: bool, shape: [3, 5]}
      - {dtype: float32, shape: [3, 5]}
      - {dtype: float32, shape: [2, 3, 5]}
    output: reject
  - name: b_with_an_axis_less
    attrs: {broadcasting: rows}
    inputs:
      - {dtype: bool, shape: [3, 5]}
      - {dtype: float32, shape: [3, 5]}
      - {dtype: float32, shape: [5]}
    output: reject
  - name: condition_longer_2
    inputs:
      - {dtype: bool, shape: [6]}
      - {dtype: float32, shape: [5]}
      - {dtype: float32, shape: [5]}
    output: reject
  - name: condition_shorter_2
    inputs:
      - {dtype: bool, shape: [4]}
      - {dtype: float32, shape: [5]}
      - {dtype: float32, shape: [5]}
    output: reject
  - name: a_longer_2
    inputs:
      - {dtype: bool, shape: [5]}
      - {dtype: float32, shape: [6]}
      - {dtype: float32, shape: [5]}
    output: reject
  - name: a_shorter_2
    inputs:
      - {dtype: bool, shape: [5]}
      - {dtype: float32, shape: [4]}
      - {dtype: float32, shape: [5]}
    output: reject
  - name: b_longer_2
    inputs:
      - {dtype: bool, shape: [5]}
      - {dtype: float32, shape: [5]}
      - {dtype: float32, shape: [6]}
    output: reject
  - name: b_shorter_2
    inputs:
      - {dtype: bool, shape: [5]}
      - {dtype: float32, shape: [5]}
      - {dtype: float32, shape: [4]}
    output: reject
  - name: condition_with_an_axis_more_2
    inputs:
      - {dtype: bool, shape: [2]}
      - {dtype: float32, shape: [4]}
      - {dtype: float32, shape: [4]}
    output: reject
