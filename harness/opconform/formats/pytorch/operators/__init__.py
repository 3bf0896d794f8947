"""The entries of `PYTORCH`, by family. Any module here may set that table."""
