"""Declining a case for what TensorFlow lacks."""


def require(possible: bool, feature: str) -> None:
    if not possible:
        raise NotImplementedError(f"TensorFlow has no {feature}")
