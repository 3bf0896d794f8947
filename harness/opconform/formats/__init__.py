"""A case in the file formats that runtimes read."""
