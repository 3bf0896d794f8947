"""What the bound of long float sums admits, on fresh data. docs/reference/arithmetic.md has the figures."""
