# Kernels that read the bias even where there is none.
backends:
  device:
    sources: ../*.c
    defines: [DK_FAULT_NEEDS_BIAS]
