# Paths count from this file's folder.
format: 1

specs: [specs]  # what a bare `opconform run` runs; [specs, built-in] adds the built-in suite

backends:
  kernels:
    sources: [adapter.c]  # C, C++ or assembly; globs such as lib/**/*.c work
    # includes: [lib/include]
    # defines: [NDEBUG, UNROLL=4]
    # flags: [-O3, -Wall]
    # archives: [build/libkernels.a]
    # compiler: clang
    # profile: golden  # the arithmetic to match exactly; golden is TFLite Micro's
    # slack: 16  # bytes that the kernels may read past an input
    # targets:  # additions for `opconform run --target NAME`
    #   cortex-m55: {sources: [lib/helium/*.c]}
