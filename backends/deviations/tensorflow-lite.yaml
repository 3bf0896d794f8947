format: 1
include: [tflite-optimized.yaml, tensorflow-lite-kernels.yaml]
