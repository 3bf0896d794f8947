# Whole numbers and halves. After: ties that go away from zero, and a whole number that is moved by 1.
op: [floor, ceil, round]
matrix:
  shape: [[7], [3, 67]]
  values: [ties, sweep]
