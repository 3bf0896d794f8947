"""Finds cases for the pairs of facts that the suite lacks. docs/catch-rate.md has the method."""
