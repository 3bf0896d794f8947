format: 2
include: [tflite-optimized.yaml, tensorflow-lite-kernels.yaml, "*/tensorflow-lite.yaml"]
