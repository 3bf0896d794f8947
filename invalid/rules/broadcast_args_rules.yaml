# One small change to a valid case each. Written by `python -m tools.invalid`.
op: broadcast_args
cases:
  - name: a_longer
    inputs:
      - {dtype: int64, shape: [5], data: [1, 1, 362709806, 1842085793, 1]}
      - {dtype: int64, shape: [4], data: [142759225, 1736794462, 362709806, 1]}
    output: reject
  - name: a_without_axes
    inputs:
      - {dtype: int64, shape: [], data: [1]}
      - {dtype: int64, shape: [4], data: [142759225, 1736794462, 362709806, 1]}
    output: reject
  - name: a_past_the_end
    inputs:
      - {dtype: int64, shape: [4], data: [1, 1, 362709806, 2147483648]}
      - {dtype: int64, shape: [4], data: [142759225, 1736794462, 362709806, 1]}
    output: reject
  - name: a_too_negative
    inputs:
      - {dtype: int64, shape: [4], data: [1, 1, 362709806, -2147483647]}
      - {dtype: int64, shape: [4], data: [142759225, 1736794462, 362709806, 1]}
    output: reject
  - name: b_longer
    inputs:
      - {dtype: int64, shape: [4], data: [1, 1, 362709806, 1842085793]}
      - {dtype: int64, shape: [5], data: [142759225, 1736794462, 362709806, 1, 142759225]}
    output: reject
  - name: b_shorter
    inputs:
      - {dtype: int64, shape: [4], data: [1, 1, 362709806, 1842085793]}
      - {dtype: int64, shape: [3], data: [142759225, 1736794462, 362709806]}
    output: reject
  - name: b_with_an_axis_more
    inputs:
      - {dtype: int64, shape: [4], data: [1, 1, 362709806, 1842085793]}
      - {dtype: int64, shape: [2, 4], data: [142759225, 1736794462, 362709806, 1, 142759225, 1736794462, 362709806,
         1]}
    output: reject
  - name: b_past_the_end
    inputs:
      - {dtype: int64, shape: [4], data: [1, 1, 362709806, 1842085793]}
      - {dtype: int64, shape: [4], data: [142759225, 1736794462, 362709806, 2147483648]}
    output: reject
  - name: b_too_negative
    inputs:
      - {dtype: int64, shape: [4], data: [1, 1, 362709806, 1842085793]}
      - {dtype: int64, shape: [4], data: [142759225, 1736794462, 362709806, -2147483647]}
    output: reject
  - name: b_far
    inputs:
      - {dtype: int64, shape: [4], data: [1, 1, 362709806, 1842085793]}
      - {dtype: int64, shape: [4], data: [142759225, 1736794462, 362709806, 1000000]}
    output: reject
  - name: a_past_the_end_2
    inputs:
      - {dtype: int64, shape: [3], data: [1, 1, 2147483648]}
      - {dtype: int64, shape: [3], data: [1, 1, 234921901]}
    output: reject
  - name: a_too_negative_2
    inputs:
      - {dtype: int64, shape: [3], data: [1, 1, -2147483647]}
      - {dtype: int64, shape: [3], data: [1, 1, 234921901]}
    output: reject
  - name: a_far
    inputs:
      - {dtype: int64, shape: [3], data: [1, 1, 1000000]}
      - {dtype: int64, shape: [3], data: [1, 1, 234921901]}
    output: reject
  - name: a_shorter
    inputs:
      - {dtype: int32, shape: [3], data: [546924974, 1, 1367706506]}
      - {dtype: int32, shape: [4], data: [1, 1623813775, 1, 1]}
    output: reject
  - name: b_too_negative_2
    inputs:
      - {dtype: int32, shape: [8], data: [1335962152, 408577691, 1830360649, 1, 1775065060, 1, 1821919429, 1]}
      - {dtype: int32, shape: [8], data: [1, 408577691, 1, 1, 1, 1, 1821919429, -2147483647]}
    output: reject
  - name: b_past_the_end_2
    inputs:
      - {dtype: int64, shape: [12], data: [1789129093, 1805933629, 1199660465, 341775815, 968772488, 203858627,
         917213272, 2089057691, 1780010917, 739775144, 1, 1]}
      - {dtype: int64, shape: [12], data: [1, 1, 1199660465, 341775815, 968772488, 203858627, 917213272,
         2089057691, 1780010917, 739775144, 1004313145, 2147483648]}
    output: reject
