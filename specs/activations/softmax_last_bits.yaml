# Rows, found by search, whose second share in Q31 is the first or the last value of a 16-bit output. One random share
# in 20,000 is. After: an exponential that is wrong in its last bit.
op: softmax
cases:
  # exp multiplies its series by a constant for each bit of the number of quarters in its argument. Each four rows
  # need one constant, from none to exp(-8): two lie on the first value, two on the last.
  - name: each_constant_of_exp
    inputs:
      - dtype: int8
        shape: [7, 4, 5]
        scale: 0.06
        data:
          - [[127, 126, 30, 50, 83], [127, 126, 30, 78, 77], [127, 125, 75, 90, 108], [127, 125, 103, 102, 54]]
          - [[127, 120, 32, 43, 89], [127, 122, 89, 69, 91], [127, 122, 103, 80, 68], [127, 120, 99, 108, 99]]
          - [[127, 115, 39, 53, 93], [127, 118, 102, 58, 44], [127, 115, 44, 121, 76], [127, 117, 109, 124, 47]]
          - [[127, 108, 34, 75, 33], [127, 107, 115, 64, 105], [127, 110, 45, 105, 125], [127, 108, 87, 73, 55]]
          - [[127, 93, 101, 120, 41], [127, 90, 53, 35, 120], [127, 93, 44, 77, 108], [127, 93, 115, 107, 99]]
          - [[127, 58, 86, 71, 54], [127, 58, 43, 44, 108], [127, 59, 98, 66, 103], [127, 58, 49, 74, 72]]
          - [[127, -7, 34, 38, 63], [127, -7, 74, 77, 91], [127, -9, 58, 65, 104], [127, -10, 92, 51, 39]]
    output: &wide {dtype: int16, scale: 0.0000152587890625, zero_point: -32768}
  # The scale is 3073 / 2^16. With so few bits, a product of the series with a negative factor falls on a tie.
  - name: a_tie_in_the_series
    inputs:
      - dtype: int8
        shape: [4, 5]
        scale: 0.0468902587890625
        data: [[127, 122, 98, 106, 103], [127, 42, 28, 90, 62], [127, 42, 109, 60, 30], [127, 124, 103, 86, 31]]
    output: *wide
  # Five steps are 1/4 + 2^-26, the first argument that takes a constant. Without it the share moves by 10^-7, which
  # is enough here, though it lies only near a step.
  - name: just_past_a_quarter
    inputs: [{dtype: int8, shape: [3], scale: 0.050000004, data: [127, 122, 40]}]
    output: *wide
