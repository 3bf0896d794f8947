# A special path that only one size of layer takes.
backends:
  device:
    sources: ../*.c
    defines: [DK_FAULT_RARE_PATH]
