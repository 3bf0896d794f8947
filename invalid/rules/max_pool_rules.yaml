# One small change to a valid case each. Written by `python -m tools.invalid`.
op: max_pool
cases:
  - name: x_without_axes
    attrs: {kernel: [2, 2]}
    inputs:
      - {dtype: float32, shape: [], layout: NHWC}
    output: reject
  - name: kernel_one_more
    attrs: {kernel: [3, 2]}
    inputs:
      - {dtype: float32, shape: [3, 2, 4, 4], layout: NHWC}
    output: reject
  - name: kernel_too_large
    attrs: {kernel: [5, 2]}
    inputs:
      - {dtype: float32, shape: [3, 2, 4, 4], layout: NHWC}
    output: reject
  - name: kernel_with_an_entry_more
    attrs: {kernel: [2, 2, 2]}
    inputs:
      - {dtype: float32, shape: [3, 2, 4, 4], layout: NHWC}
    output: reject
  - name: kernel_with_an_entry_less
    attrs: {kernel: [2]}
    inputs:
      - {dtype: float32, shape: [3, 2, 4, 4], layout: NHWC}
    output: reject
  - name: dilation_one_more
    attrs: {kernel: [2, 2], dilation: [2, 1]}
    inputs:
      - {dtype: float32, shape: [3, 2, 4, 4], layout: NHWC}
    output: reject
  - name: dilation_too_large
    attrs: {kernel: [2, 2], dilation: [5, 1]}
    inputs:
      - {dtype: float32, shape: [3, 2, 4, 4], layout: NHWC}
    output: reject
  - name: stride_with_an_entry_less
    attrs: {kernel: [3], stride: []}
    inputs:
      - {dtype: float32, shape: [4, 8, 4], layout: NWC}
    output: reject
  - name: dilation_with_an_entry_less
    attrs: {kernel: [3], dilation: []}
    inputs:
      - {dtype: float32, shape: [4, 8, 4], layout: NWC}
    output: reject
  - name: dilation_with_an_entry_more
    attrs: {kernel: [2], dilation: [2, 2]}
    inputs:
      - {dtype: float32, shape: [2, 5, 4], layout: NCW}
    output: reject
  - name: stride_with_an_entry_more
    attrs: {kernel: [1, 1], stride: [4, 13, 13]}
    inputs:
      - {dtype: float32, shape: [3, 5, 3, 3], layout: NHWC}
    output: reject
  - name: padding_with_an_entry_twice
    attrs: {kernel: [4], padding: [[0, 0]]}
    inputs:
      - {dtype: float32, shape: [3, 2, 5], layout: NWC}
    output: reject
  - name: padding_with_an_entry_more
    attrs: {kernel: [4], padding: [[3, 0], [3, 0]]}
    inputs:
      - {dtype: float32, shape: [3, 2, 5], layout: NWC}
    output: reject
  - name: padding_with_an_entry_less
    attrs: {kernel: [4], padding: []}
    inputs:
      - {dtype: float32, shape: [3, 2, 5], layout: NWC}
    output: reject
  - name: x_shorter
    attrs: {kernel: [2], stride: [10], dilation: [3]}
    inputs:
      - {dtype: float32, shape: [2, 5, 3], layout: NCW}
    output: reject
