op: lstm
cases:
  - name: shows
    attrs: {time_major: true}
    inputs:
      - {dtype: float32, shape: [2, 2, 2]}
      - {dtype: float32, shape: [2, 2]}
      - {dtype: float32, shape: [2, 2]}
      - {dtype: float32, shape: [2, 2]}
      - {dtype: float32, shape: [2, 2]}
      - {dtype: float32, shape: [2, 2]}
      - {dtype: float32, shape: [2, 2]}
      - {dtype: float32, shape: [2, 2]}
      - {dtype: float32, shape: [2, 2]}
      - null
      - null
      - null
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [2]}
      - null
      - null
      - {dtype: float32, shape: [2, 2]}
      - {dtype: float32, shape: [2, 2]}
  - name: clean
    attrs: {time_major: false}
    inputs:
      - {dtype: float32, shape: [2, 2, 2]}
      - {dtype: float32, shape: [2, 2]}
      - {dtype: float32, shape: [2, 2]}
      - {dtype: float32, shape: [2, 2]}
      - {dtype: float32, shape: [2, 2]}
      - {dtype: float32, shape: [2, 2]}
      - {dtype: float32, shape: [2, 2]}
      - {dtype: float32, shape: [2, 2]}
      - {dtype: float32, shape: [2, 2]}
      - null
      - null
      - null
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [2]}
      - null
      - null
      - {dtype: float32, shape: [2, 2]}
      - {dtype: float32, shape: [2, 2]}
