# One small change to a valid case each. Written by `python -m tools.invalid`.
op: depthwise_conv
cases:
  - name: x_longer
    inputs:
      - {dtype: float32, shape: [5, 3, 4], layout: NWC}
      - {dtype: float32, shape: [1, 2, 3], layout: 1WO}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: x_shorter
    inputs:
      - {dtype: float32, shape: [5, 3, 2], layout: NWC}
      - {dtype: float32, shape: [1, 2, 3], layout: 1WO}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: x_without_axes
    inputs:
      - {dtype: float32, shape: [], layout: NWC}
      - {dtype: float32, shape: [1, 2, 3], layout: 1WO}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: filter_longer
    inputs:
      - {dtype: float32, shape: [5, 3, 3], layout: NWC}
      - {dtype: float32, shape: [2, 2, 3], layout: 1WO}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: filter_shorter
    inputs:
      - {dtype: float32, shape: [5, 3, 3], layout: NWC}
      - {dtype: float32, shape: [1, 2, 2], layout: 1WO}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: filter_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [5, 3, 3], layout: NWC}
      - {dtype: float32, shape: [2, 1, 2, 3], layout: 1WO}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: bias_longer
    inputs:
      - {dtype: float32, shape: [5, 3, 3], layout: NWC}
      - {dtype: float32, shape: [1, 2, 3], layout: 1WO}
      - {dtype: float32, shape: [4]}
    output: reject
  - name: bias_shorter
    inputs:
      - {dtype: float32, shape: [5, 3, 3], layout: NWC}
      - {dtype: float32, shape: [1, 2, 3], layout: 1WO}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: bias_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [5, 3, 3], layout: NWC}
      - {dtype: float32, shape: [1, 2, 3], layout: 1WO}
      - {dtype: float32, shape: [2, 3]}
    output: reject
  - name: stride_with_an_entry_less
    attrs: {stride: []}
    inputs:
      - {dtype: float32, shape: [5, 3, 3], layout: NWC}
      - {dtype: float32, shape: [1, 2, 3], layout: 1WO}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: dilation_too_large
    attrs: {dilation: [6]}
    inputs:
      - {dtype: float32, shape: [5, 3, 3], layout: NWC}
      - {dtype: float32, shape: [1, 2, 3], layout: 1WO}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: dilation_with_an_entry_less
    attrs: {dilation: []}
    inputs:
      - {dtype: float32, shape: [5, 3, 3], layout: NWC}
      - {dtype: float32, shape: [1, 2, 3], layout: 1WO}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: x_shorter_2
    inputs:
      - {dtype: float32, shape: [2, 2, 3], layout: NWC}
      - {dtype: float32, shape: [1, 3, 3], layout: 1WO}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: filter_longer_2
    inputs:
      - {dtype: float32, shape: [2, 3, 3], layout: NWC}
      - {dtype: float32, shape: [1, 4, 3], layout: 1WO}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: dilation_one_more
    attrs: {dilation: [2]}
    inputs:
      - {dtype: float32, shape: [2, 3, 3], layout: NWC}
      - {dtype: float32, shape: [1, 3, 3], layout: 1WO}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: padding_with_an_entry_more
    attrs: {padding: [[3, 2], [3, 2]]}
    inputs:
      - {dtype: float32, shape: [2, 5, 6], layout: NWC}
      - {dtype: int8, shape: [1, 1, 6], layout: 1WO, scale: 0.01776116, zero_point: 0}
      - {dtype: float32, shape: [6]}
    output: reject
  - name: padding_with_an_entry_less
    attrs: {padding: []}
    inputs:
      - {dtype: float32, shape: [2, 5, 6], layout: NWC}
      - {dtype: int8, shape: [1, 1, 6], layout: 1WO, scale: 0.01776116, zero_point: 0}
      - {dtype: float32, shape: [6]}
    output: reject
  - name: stride_with_an_entry_more
    attrs: {stride: [8, 8], padding: [[2, 2]]}
    inputs:
      - {dtype: float32, shape: [3, 4, 7], layout: NCW}
      - {dtype: float32, shape: [1, 2, 4], layout: 1WO}
      - {dtype: float32, shape: [4]}
    output: reject
  - name: filter_longer_3
    inputs:
      - {dtype: float32, shape: [5, 2, 6], layout: NCW}
      - {dtype: float32, shape: [3, 2, 2], layout: WCM}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: filter_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [5, 2, 6], layout: NCW}
      - {dtype: float32, shape: [2, 1], layout: WCM}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: dilation_with_an_entry_more
    attrs: {stride: [2], dilation: [3, 3]}
    inputs:
      - {dtype: float32, shape: [2, 5, 9], layout: NCW}
      - {dtype: float32, shape: [1, 3, 5], layout: 1WO}
      - {dtype: float32, shape: [5]}
    output: reject
