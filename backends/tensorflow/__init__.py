"""TensorFlow's own ops, run eagerly on one thread of the CPU."""

import os

from opconform.backends import DEVIATIONS
from opconform.execute.backend import Backend, needs_extra

# TensorFlow reads these on import. Left alone, it switches oneDNN's kernels on or off by the CPU's model.
_ENVIRONMENT = {"TF_ENABLE_ONEDNN_OPTS": "0", "TF_CPP_MIN_LOG_LEVEL": "3", "CUDA_VISIBLE_DEVICES": "-1"}


def load() -> Backend:
    os.environ.update(_ENVIRONMENT)
    with needs_extra("tensorflow"):
        import tensorflow as tf
    from opconform.backends.tensorflow.operators import run

    tf.config.threading.set_intra_op_parallelism_threads(1)
    tf.config.threading.set_inter_op_parallelism_threads(1)
    deviations = DEVIATIONS / "tensorflow.yaml"
    return Backend(run, tf.__version__, "tensorflow", deviations, {"oneDNN": "off"})
