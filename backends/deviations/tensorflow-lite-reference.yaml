format: 2
include: [tflite.yaml, tensorflow-lite-kernels.yaml]
