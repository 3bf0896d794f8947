"""Running kernels in another program: under an emulator, under the sanitizers, or on a board."""
