# Products that a large multiplier takes past 32 bits. After: a left shift that wraps. The outputs saturate.
op: mul
cases:
  # 4 · 20000 · 20000 = 1.6e9 fits 32 bits, but the shift by three that stands for the 4 does not.
  - name: int16_times_four
    inputs:
      - {dtype: int16, shape: [3], data: [20000, -20000, 3], scale: 1}
      - {dtype: int16, shape: [3], data: [20000, 20000, 5], scale: 1}
    output: {data: [32767, -32768, 60], scale: 0.25}
  - name: int8_times_two_to_the_20
    inputs:
      - {dtype: int8, shape: [3], data: [100, -100, 0], scale: 1024}
      - {dtype: int8, shape: [3], data: [100, 100, 5], scale: 1024}
    output: {data: [127, -128, 0], scale: 1}
