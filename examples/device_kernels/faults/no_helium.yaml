# A build that has lost Helium. Every result stays right.
backends:
  device:
    sources: ../*.c
    flags: [-mcpu=cortex-m55+nomve]
