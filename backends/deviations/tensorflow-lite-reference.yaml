format: 1
include: [tflite.yaml]
