# One small change to a valid case each. Written by `python -m tools.invalid`.
op: conv
cases:
  - name: x_shorter
    inputs:
      - {dtype: float32, shape: [2, 2, 4, 4], layout: NHWC}
      - {dtype: float32, shape: [5, 3, 2, 4], layout: OHWI}
      - {dtype: float32, shape: [5]}
    output: reject
  - name: x_longer
    inputs:
      - {dtype: float32, shape: [2, 3, 4, 5], layout: NHWC}
      - {dtype: float32, shape: [5, 3, 2, 4], layout: OHWI}
      - {dtype: float32, shape: [5]}
    output: reject
  - name: x_shorter_2
    inputs:
      - {dtype: float32, shape: [2, 3, 4, 3], layout: NHWC}
      - {dtype: float32, shape: [5, 3, 2, 4], layout: OHWI}
      - {dtype: float32, shape: [5]}
    output: reject
  - name: x_without_axes
    inputs:
      - {dtype: float32, shape: [], layout: NHWC}
      - {dtype: float32, shape: [5, 3, 2, 4], layout: OHWI}
      - {dtype: float32, shape: [5]}
    output: reject
  - name: filter_longer
    inputs:
      - {dtype: float32, shape: [2, 3, 4, 4], layout: NHWC}
      - {dtype: float32, shape: [6, 3, 2, 4], layout: OHWI}
      - {dtype: float32, shape: [5]}
    output: reject
  - name: filter_shorter
    inputs:
      - {dtype: float32, shape: [2, 3, 4, 4], layout: NHWC}
      - {dtype: float32, shape: [4, 3, 2, 4], layout: OHWI}
      - {dtype: float32, shape: [5]}
    output: reject
  - name: filter_longer_2
    inputs:
      - {dtype: float32, shape: [2, 3, 4, 4], layout: NHWC}
      - {dtype: float32, shape: [5, 4, 2, 4], layout: OHWI}
      - {dtype: float32, shape: [5]}
    output: reject
  - name: filter_longer_3
    inputs:
      - {dtype: float32, shape: [2, 3, 4, 4], layout: NHWC}
      - {dtype: float32, shape: [5, 3, 2, 5], layout: OHWI}
      - {dtype: float32, shape: [5]}
    output: reject
  - name: filter_shorter_2
    inputs:
      - {dtype: float32, shape: [2, 3, 4, 4], layout: NHWC}
      - {dtype: float32, shape: [5, 3, 2, 3], layout: OHWI}
      - {dtype: float32, shape: [5]}
    output: reject
  - name: filter_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [2, 3, 4, 4], layout: NHWC}
      - {dtype: float32, shape: [2, 5, 3, 2, 4], layout: OHWI}
      - {dtype: float32, shape: [5]}
    output: reject
  - name: filter_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [2, 3, 4, 4], layout: NHWC}
      - {dtype: float32, shape: [3, 2, 4], layout: OHWI}
      - {dtype: float32, shape: [5]}
    output: reject
  - name: bias_longer
    inputs:
      - {dtype: float32, shape: [2, 3, 4, 4], layout: NHWC}
      - {dtype: float32, shape: [5, 3, 2, 4], layout: OHWI}
      - {dtype: float32, shape: [6]}
    output: reject
  - name: bias_shorter
    inputs:
      - {dtype: float32, shape: [2, 3, 4, 4], layout: NHWC}
      - {dtype: float32, shape: [5, 3, 2, 4], layout: OHWI}
      - {dtype: float32, shape: [4]}
    output: reject
  - name: bias_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [2, 3, 4, 4], layout: NHWC}
      - {dtype: float32, shape: [5, 3, 2, 4], layout: OHWI}
      - {dtype: float32, shape: [2, 5]}
    output: reject
  - name: dilation_one_more
    attrs: {dilation: [2, 1]}
    inputs:
      - {dtype: float32, shape: [2, 3, 4, 4], layout: NHWC}
      - {dtype: float32, shape: [5, 3, 2, 4], layout: OHWI}
      - {dtype: float32, shape: [5]}
    output: reject
  - name: dilation_too_large
    attrs: {dilation: [5, 1]}
    inputs:
      - {dtype: float32, shape: [2, 3, 4, 4], layout: NHWC}
      - {dtype: float32, shape: [5, 3, 2, 4], layout: OHWI}
      - {dtype: float32, shape: [5]}
    output: reject
  - name: stride_with_an_entry_less
    attrs: {stride: []}
    inputs:
      - {dtype: float32, shape: [3, 2, 2], layout: NWC}
      - {dtype: float32, shape: [19, 2, 2], layout: OWI}
      - {dtype: float32, shape: [19]}
    output: reject
  - name: dilation_with_an_entry_less
    attrs: {dilation: []}
    inputs:
      - {dtype: float32, shape: [3, 2, 2], layout: NWC}
      - {dtype: float32, shape: [19, 2, 2], layout: OWI}
      - {dtype: float32, shape: [19]}
    output: reject
  - name: stride_with_an_entry_more
    attrs: {stride: [4, 4, 4]}
    inputs:
      - {dtype: float32, shape: [2, 5, 3, 3], layout: NHWC}
      - {dtype: float32, shape: [1, 1, 3, 5], layout: HWIO}
      - {dtype: float32, shape: [5]}
    output: reject
  - name: dilation_with_an_entry_more
    attrs: {dilation: [11, 11]}
    inputs:
      - {dtype: float32, shape: [2, 3, 9], layout: NWC}
      - {dtype: float32, shape: [4, 1, 9], layout: OWI}
      - {dtype: float32, shape: [4]}
    output: reject
