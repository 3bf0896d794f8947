"""The operators of a transformer's attention. Their tensors are `[batch, head, token, feature]`."""
