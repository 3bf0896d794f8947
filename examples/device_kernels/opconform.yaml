backends:
  device:
    backend: c
    sources: ["*.c"]
  device-faulty: # the same, less one line of helium.c
    backend: c
    sources: ["*.c"]
    defines: [DK_FAULT_NO_TIE_FIXUP]
