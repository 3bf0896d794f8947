format: 1
include: [tflite-optimized.yaml]
