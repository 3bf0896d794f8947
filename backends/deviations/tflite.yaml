format: 1
include: [tflite-kernels.yaml, tflite-fixed-point-softmax.yaml, tflite-scalar-hard-swish.yaml]
