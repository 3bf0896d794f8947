"""What the bound of long float sums admits, on fresh data. docs/arithmetic.md has the figures."""
