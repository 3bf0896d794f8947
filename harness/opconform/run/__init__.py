"""One run from specs to results: what the command line calls."""
