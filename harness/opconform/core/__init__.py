"""The values that every layer shares: types, tensors, cases and results."""
