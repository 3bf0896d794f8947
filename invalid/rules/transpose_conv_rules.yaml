# One small change to a valid case each. Written by `python -m tools.invalid`.
op: transpose_conv
cases:
  - name: x_longer
    inputs:
      - {dtype: float32, shape: [3, 5, 4], layout: NWC}
      - {dtype: float32, shape: [2, 2, 3], layout: OWI}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: x_shorter
    inputs:
      - {dtype: float32, shape: [3, 5, 2], layout: NWC}
      - {dtype: float32, shape: [2, 2, 3], layout: OWI}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: x_without_axes
    inputs:
      - {dtype: float32, shape: [], layout: NWC}
      - {dtype: float32, shape: [2, 2, 3], layout: OWI}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: filter_longer
    inputs:
      - {dtype: float32, shape: [3, 5, 3], layout: NWC}
      - {dtype: float32, shape: [3, 2, 3], layout: OWI}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: filter_longer_2
    inputs:
      - {dtype: float32, shape: [3, 5, 3], layout: NWC}
      - {dtype: float32, shape: [2, 2, 4], layout: OWI}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: filter_shorter
    inputs:
      - {dtype: float32, shape: [3, 5, 3], layout: NWC}
      - {dtype: float32, shape: [2, 2, 2], layout: OWI}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: filter_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [3, 5, 3], layout: NWC}
      - {dtype: float32, shape: [2, 2, 2, 3], layout: OWI}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: filter_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [3, 5, 3], layout: NWC}
      - {dtype: float32, shape: [2, 3], layout: OWI}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: bias_longer
    inputs:
      - {dtype: float32, shape: [3, 5, 3], layout: NWC}
      - {dtype: float32, shape: [2, 2, 3], layout: OWI}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: bias_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [3, 5, 3], layout: NWC}
      - {dtype: float32, shape: [2, 2, 3], layout: OWI}
      - {dtype: float32, shape: [2, 2]}
    output: reject
  - name: stride_with_an_entry_less
    attrs: {stride: []}
    inputs:
      - {dtype: float32, shape: [3, 5, 3], layout: NWC}
      - {dtype: float32, shape: [2, 2, 3], layout: OWI}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: dilation_with_an_entry_less
    attrs: {dilation: []}
    inputs:
      - {dtype: float32, shape: [3, 5, 3], layout: NWC}
      - {dtype: float32, shape: [2, 2, 3], layout: OWI}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: output_padding_one_more
    attrs: {output_padding: [1]}
    inputs:
      - {dtype: float32, shape: [3, 5, 3], layout: NWC}
      - {dtype: float32, shape: [2, 2, 3], layout: OWI}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: output_padding_too_large
    attrs: {output_padding: [6]}
    inputs:
      - {dtype: float32, shape: [3, 5, 3], layout: NWC}
      - {dtype: float32, shape: [2, 2, 3], layout: OWI}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: output_padding_with_an_entry_less
    attrs: {output_padding: []}
    inputs:
      - {dtype: float32, shape: [3, 5, 3], layout: NWC}
      - {dtype: float32, shape: [2, 2, 3], layout: OWI}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: filter_shorter_2
    attrs: {padding: same, activation: relu}
    inputs:
      - {dtype: float32, shape: [12, 2, 2], layout: NWC}
      - {dtype: float32, shape: [3, 2, 2], layout: OWI}
      - {dtype: float32, shape: [4]}
    output: reject
  - name: bias_shorter
    attrs: {padding: same, activation: relu}
    inputs:
      - {dtype: float32, shape: [12, 2, 2], layout: NWC}
      - {dtype: float32, shape: [4, 2, 2], layout: OWI}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: padding_with_an_entry_more
    attrs: {padding: [[0, 0], [0, 0]]}
    inputs:
      - {dtype: float32, shape: [9, 5, 2], layout: NCW}
      - {dtype: float32, shape: [1, 1, 5], layout: OWI}
      - {dtype: float32, shape: [1]}
    output: reject
  - name: padding_with_an_entry_less
    attrs: {padding: []}
    inputs:
      - {dtype: float32, shape: [9, 5, 2], layout: NCW}
      - {dtype: float32, shape: [1, 1, 5], layout: OWI}
      - {dtype: float32, shape: [1]}
    output: reject
  - name: stride_with_an_entry_more
    attrs: {stride: [4, 4, 4], output_padding: [3, 3]}
    inputs:
      - {dtype: float32, shape: [2, 1, 5, 6], layout: NHWC}
      - {dtype: float32, shape: [1, 1, 3, 6], layout: OHWI}
      - {dtype: float32, shape: [1]}
    output: reject
  - name: output_padding_with_an_entry_more
    attrs: {stride: [4, 4], output_padding: [3, 3, 3]}
    inputs:
      - {dtype: float32, shape: [2, 1, 5, 6], layout: NHWC}
      - {dtype: float32, shape: [1, 1, 3, 6], layout: OHWI}
      - {dtype: float32, shape: [1]}
    output: reject
  - name: dilation_with_an_entry_more
    attrs: {dilation: [8, 8, 8]}
    inputs:
      - {dtype: float32, shape: [3, 8, 6, 1], layout: NHWC}
      - {dtype: int8, shape: [1, 1, 1, 1], layout: OHWI, scale: 0.010798854, zero_point: 0}
      - {dtype: float32, shape: [1]}
    output: reject
