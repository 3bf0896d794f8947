# An axis of 2^21 pixels, whose length in Q10 passes 31 bits. After: a step that is worked out in 32 bits.
op: resize_bilinear
cases:
  - name: width_of_two_to_the_21
    attrs: {output_size: [1, 7]}
    values: sweep
    inputs: [{dtype: int8, shape: [1, 1, 2097152, 1], scale: 1}]
