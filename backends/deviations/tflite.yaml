format: 2
include: [tflite-interpreter.yaml, tflite-fixed-point-softmax.yaml, tflite-scalar-hard-swish.yaml, "*/tflite.yaml"]
