"""The parts of `opc_params`, as `opconform.h` defines them."""
