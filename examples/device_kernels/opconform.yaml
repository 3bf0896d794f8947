backends:
  device:
    sources: [adapter.c, depthwise.c, helium.c, portable.c]
  device-faulty: # the same, less one line of helium.c
    sources: [adapter.c, depthwise.c, helium.c, portable.c]
    defines: [DK_FAULT_NO_TIE_FIXUP]
