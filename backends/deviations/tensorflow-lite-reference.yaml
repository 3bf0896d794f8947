format: 1
include: [tflite.yaml, tensorflow-lite-kernels.yaml]
