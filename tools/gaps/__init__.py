"""Finds cases for the pairs of facts that the suite lacks. docs/project/catch-rate.md has the method."""
