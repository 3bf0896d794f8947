# One small change to a valid case each. Written by `python -m tools.invalid`.
op: avg_pool
cases:
  - name: x_shorter
    attrs: {kernel: [2, 3]}
    inputs:
      - {dtype: float32, shape: [2, 2, 2, 5], layout: NHWC}
    output: reject
  - name: x_without_axes
    attrs: {kernel: [2, 3]}
    inputs:
      - {dtype: float32, shape: [], layout: NHWC}
    output: reject
  - name: kernel_one_more
    attrs: {kernel: [3, 3]}
    inputs:
      - {dtype: float32, shape: [2, 2, 3, 5], layout: NHWC}
    output: reject
  - name: kernel_too_large
    attrs: {kernel: [6, 3]}
    inputs:
      - {dtype: float32, shape: [2, 2, 3, 5], layout: NHWC}
    output: reject
  - name: kernel_with_an_entry_more
    attrs: {kernel: [2, 3, 3]}
    inputs:
      - {dtype: float32, shape: [2, 2, 3, 5], layout: NHWC}
    output: reject
  - name: kernel_with_an_entry_less
    attrs: {kernel: [3]}
    inputs:
      - {dtype: float32, shape: [2, 2, 3, 5], layout: NHWC}
    output: reject
  - name: kernel_with_an_entry_twice
    attrs: {kernel: [3, 3]}
    inputs:
      - {dtype: float32, shape: [2, 2, 3, 5], layout: NHWC}
    output: reject
  - name: dilation_one_more
    attrs: {kernel: [2, 3], dilation: [2, 1]}
    inputs:
      - {dtype: float32, shape: [2, 2, 3, 5], layout: NHWC}
    output: reject
  - name: dilation_too_large
    attrs: {kernel: [2, 3], dilation: [6, 1]}
    inputs:
      - {dtype: float32, shape: [2, 2, 3, 5], layout: NHWC}
    output: reject
  - name: stride_with_an_entry_more
    attrs: {kernel: [1, 1], stride: [4, 3, 3]}
    inputs:
      - {dtype: float32, shape: [2, 3, 6, 2], layout: NHWC}
    output: reject
  - name: stride_with_an_entry_less
    attrs: {kernel: [1, 1], stride: [3]}
    inputs:
      - {dtype: float32, shape: [2, 3, 6, 2], layout: NHWC}
    output: reject
  - name: dilation_with_an_entry_less
    attrs: {kernel: [5], dilation: [], activation: relu6}
    inputs:
      - {dtype: float32, shape: [9, 7, 2], layout: NWC}
    output: reject
  - name: padding_with_an_entry_more
    attrs: {kernel: [4], padding: [[0, 0], [0, 0]], rounding: ceil}
    inputs:
      - {dtype: float32, shape: [5, 6, 4], layout: NWC}
    output: reject
  - name: padding_with_an_entry_less
    attrs: {kernel: [4], padding: [], rounding: ceil}
    inputs:
      - {dtype: float32, shape: [5, 6, 4], layout: NWC}
    output: reject
  - name: padding_too_large
    attrs: {kernel: [2], padding: [[7, 0]], pad_mode: symmetric}
    inputs:
      - {dtype: float32, shape: [3, 6, 3], layout: NCW}
    output: reject
  - name: stride_too_large
    attrs: {kernel: [17], stride: [9], rounding: ceil, pad_mode: zero}
    inputs:
      - {dtype: float32, shape: [2, 8, 3], layout: NWC}
    output: reject
  - name: dilation_with_an_entry_more
    attrs: {kernel: [1], dilation: [3, 3], padding: [[0, 0]], pad_mode: reflect, activation: relu_n1_to_1}
    inputs:
      - {dtype: float32, shape: [3, 3, 3], layout: NWC}
    output: reject
