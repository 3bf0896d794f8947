# Samsung ONE's conventions: its compiler stores depthwise filters as HWCM or CMHW and its runtime as 1HWO, with output
# channel c · M + m; features are read by batch, channel, row and column whatever the storage. One convolution in each
# form, so the outputs hold the same numbers.
#
# x has channel 0 = (1, 2) and channel 1 = (3, 4) along the row. The filter's tap w of channel c and multiplier m is
# (1, 10)[w] · (1, 2, 3, 4)[c · 2 + m]. So the outputs are 21 · 1, 21 · 2, 43 · 3 and 43 · 4.
op: depthwise_conv
cases:
  - name: nhwc_1hwo
    inputs:
      - &nhwc {dtype: float32, shape: [1, 1, 2, 2], data: [[1, 3], [2, 4]]}
      - {dtype: float32, shape: [1, 1, 2, 4], layout: 1HWO, data: [[1, 2, 3, 4], [10, 20, 30, 40]]}
      - &bias {dtype: float32, shape: [4], data: [0, 0, 0, 0]}
    output: &channels_last {shape: [1, 1, 1, 4], data: [21, 42, 129, 172]}
  - name: nhwc_hwcm
    inputs:
      - *nhwc
      - &hwcm {dtype: float32, shape: [1, 2, 2, 2], layout: HWCM, data: [[[1, 2], [3, 4]], [[10, 20], [30, 40]]]}
      - *bias
    output: *channels_last
  - name: nhwc_cmhw
    inputs:
      - *nhwc
      - {dtype: float32, shape: [2, 2, 1, 2], layout: CMHW, data: [[[1, 10], [2, 20]], [[3, 30], [4, 40]]]}
      - *bias
    output: *channels_last
  - name: nchw_hwcm
    inputs:
      - {dtype: float32, shape: [1, 2, 1, 2], layout: NCHW, data: [[1, 2], [3, 4]]}
      - *hwcm
      - *bias
    output: {shape: [1, 4, 1, 1], data: [21, 42, 129, 172]}
