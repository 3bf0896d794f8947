"""Known deviations of real runtimes: their data files, and the faulty arithmetic that those name."""
