# One small change to a valid case each. Written by `python -m tools.invalid`.
op: l2_pool
cases:
  - name: x_without_axes
    attrs: {kernel: [1]}
    inputs:
      - {dtype: float32, shape: [], layout: NWC}
    output: reject
  - name: kernel_too_large
    attrs: {kernel: [6]}
    inputs:
      - {dtype: float32, shape: [2, 5, 2], layout: NWC}
    output: reject
  - name: kernel_with_an_entry_more
    attrs: {kernel: [1, 1]}
    inputs:
      - {dtype: float32, shape: [2, 5, 2], layout: NWC}
    output: reject
  - name: kernel_with_an_entry_less
    attrs: {kernel: []}
    inputs:
      - {dtype: float32, shape: [2, 5, 2], layout: NWC}
    output: reject
  - name: stride_with_an_entry_less
    attrs: {kernel: [1], stride: []}
    inputs:
      - {dtype: float32, shape: [2, 5, 2], layout: NWC}
    output: reject
  - name: dilation_with_an_entry_less
    attrs: {kernel: [1], dilation: []}
    inputs:
      - {dtype: float32, shape: [2, 5, 2], layout: NWC}
    output: reject
  - name: x_shorter
    attrs: {kernel: [1, 3]}
    inputs:
      - {dtype: float32, shape: [2, 3, 2, 3], layout: NHWC}
    output: reject
  - name: kernel_one_more
    attrs: {kernel: [1, 4]}
    inputs:
      - {dtype: float32, shape: [2, 3, 3, 3], layout: NHWC}
    output: reject
  - name: dilation_one_more
    attrs: {kernel: [1, 3], dilation: [1, 2]}
    inputs:
      - {dtype: float32, shape: [2, 3, 3, 3], layout: NHWC}
    output: reject
  - name: dilation_too_large
    attrs: {kernel: [1, 3], dilation: [1, 4]}
    inputs:
      - {dtype: float32, shape: [2, 3, 3, 3], layout: NHWC}
    output: reject
  - name: padding_with_an_entry_more
    attrs: {kernel: [2], padding: [[0, 0], [0, 0]]}
    inputs:
      - {dtype: float32, shape: [2, 3, 8], layout: NWC}
    output: reject
  - name: padding_with_an_entry_less
    attrs: {kernel: [2], padding: []}
    inputs:
      - {dtype: float32, shape: [2, 3, 8], layout: NWC}
    output: reject
  - name: dilation_with_an_entry_more
    attrs: {kernel: [1], dilation: [3, 3]}
    inputs:
      - {dtype: float32, shape: [3, 5, 3], layout: NWC}
    output: reject
  - name: stride_with_an_entry_more
    attrs: {kernel: [1, 1], stride: [2, 2, 2]}
    inputs:
      - {dtype: float32, shape: [4, 5, 2, 2], layout: NCHW}
    output: reject
