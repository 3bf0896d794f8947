# What the suite is compared with: small tensors, usual attributes, uniform values, random scales and zero points, and
# an output scale that fits the results. Each entry is a matrix.
mul: &binary
  dtype: &all [float32, int8, uint8, int16]
  shape: &shapes [[1, 4, 4, 8], [2, 5, 7, 3], [1, 8, 8, 16], [3, 20], [1, 6, 5, 10]]
  b_broadcast: [[], [-1], [0, 1]]
  activation: &activations [none, relu, relu6]
add: *binary
sub: *binary
pad:
  dtype: *all
  shape: &images [[1, 4, 4, 8], [2, 5, 7, 3], [1, 8, 8, 16], [1, 6, 5, 10]]
  pads: [[[0, 0], [1, 1], [1, 1], [0, 0]], [[0, 0], [0, 1], [2, 1], [0, 0]], [[0, 0], [2, 2], [0, 3], [1, 2]]]
  mode: [zero, constant, reflect, symmetric]
  value: 0.3
max_pool: &pool
  dtype: *all
  shape: *images
  kernel: &kernels [1, 2, 3, [2, 3]]
  stride: &strides [1, 2, [2, 1]]
  padding: [same, valid]
  activation: *activations
avg_pool: *pool
l2_pool: {<<: *pool, dtype: float32}
conv:
  <<: &convolution
    dtype: &signed [float32, int8, int16]
    shape: *images
    kernel: *kernels
    stride: *strides
    dilation: [1, 2]
    padding: [same, valid]
    activation: *activations
    per_channel: [false, true]
    bias: [true, false]
  filters: [1, 4, 7, 16]
depthwise_conv: {<<: *convolution, depth_multiplier: [1, 2, 3]}
fully_connected:
  dtype: *signed
  shape: [[1, 16], [2, 33], [4, 64], [3, 10]]
  units: [1, 4, 7, 16]
  activation: *activations
  per_channel: [false, true]
  bias: [true, false]
quantize: {dtype: *all, shape: *shapes, output_dtype: [int8, uint8, int16]}
dequantize: {dtype: [int8, uint8, int16], shape: *shapes}
reshape: {dtype: *all, shape: &reshapes [[120], [10, 12], [4, 5, 6], [2, 3, 4, 5]], output_shape: *reshapes}
leaky_relu: {dtype: *all, shape: *shapes, alpha: [0.1, 0.2, 0.3]}
softmax: {dtype: *all, shape: *shapes, beta: [1, 0.5]}
relu: &unary {dtype: *signed, shape: *shapes}
relu6: *unary
logistic: *unary
tanh: *unary
hard_swish: {dtype: [float32, int8], shape: *shapes}
mean: &reduction {dtype: *signed, shape: *images, axes: [[1, 2], [-1], [0], [1]], keep_dims: [false, true]}
sum: *reduction
reduce_prod: *reduction
reduce_max: *reduction
reduce_min: *reduction
reduce_all: {<<: *reduction, dtype: bool}
concatenation: {dtype: *all, shape: *images, axis: [0, 1, 2, -1], count: [2, 3]}
transpose: {dtype: *all, shape: *images, perm: [[0, 3, 1, 2], [0, 2, 3, 1], [0, 2, 1, 3], [3, 2, 1, 0]]}
strided_slice:
  dtype: *all
  shape: *images
  begin: [[0, 0, 0, 0], [0, 1, 1, 1]]
  end: [[1, 4, 4, 3], [1, 3, -1, -1]]
  strides: [1, [1, 2, 2, 1]]
resize_nearest: &resize
  dtype: *signed
  shape: *images
  output_size: [[8, 8], [3, 2], [7, 5], [16, 12]]
  align_corners: [false, true]
  half_pixel_centers: [false, true]
resize_bilinear: *resize
split: {dtype: *all, shape: *shapes, axis: [-1, 1]}
gather: {dtype: *all, shape: *shapes, axis: [0, 1, -1], indices_shape: [[3], [2, 4]]}
batch_matmul: {dtype: *signed, shape: [[3, 20], [2, 4, 16], [2, 3, 5, 7]], columns: [1, 4, 7], transpose_b: [false, true]}
transpose_conv: {dtype: *signed, shape: *images, kernel: *kernels, stride: *strides, padding: [same, valid], filters: [1, 4, 7]}
lstm: {dtype: *signed, shape: [[1, 4, 8], [2, 3, 5], [3, 6, 16]], units: [1, 4, 7]}
svdf: {dtype: [float32, int8], shape: [[1, 16], [2, 33], [3, 10]], units: [1, 4, 7], rank: [1, 2]}
logical_not: {dtype: bool, shape: *shapes}
any other: {dtype: *all, shape: *shapes}
