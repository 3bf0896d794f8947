"""A case as a .tflite model of exactly one operator."""

from opconform.case import Case
from opconform.formats import Model
from opconform.formats.tflite.operators import node_of


def to_model(case: Case) -> Model:
    """Raises `NotImplementedError`, with the reason, where TFLite has no such operator."""
    from opconform.formats.tflite.writer import write_model  # the schema takes a while to import

    node = node_of(case)
    return Model(write_model(node), [x.values.copy() for x in node.inputs if x and not x.constant])
