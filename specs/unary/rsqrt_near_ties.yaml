# Results next to a rounding boundary. After: a root of the scale, or a product of scales, in float32.
op: rsqrt
cases:
  - name: product_in_float32_is_lower
    inputs: [{dtype: int8, shape: [2], data: [-127, -100], scale: 0.08768610656261444, zero_point: -128}]
    output: {scale: 0.01651359163224697, zero_point: -128}
  - name: root_in_float32_is_higher
    inputs: [{dtype: int8, shape: [2], data: [-127, -100], scale: 0.07472977787256241, zero_point: -128}]
    output: {scale: 0.024145759642124176, zero_point: -128}
  - name: last_bit_of_the_root_of_half
    inputs: [{dtype: int16, shape: [2], data: [540, 2000], scale: 1}]
    output: {scale: 2.22e-6}
