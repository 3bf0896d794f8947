"""A case as C kernels see it: the bytes of `opc_params` and the per-channel tables, as `opconform.h` defines them.

The bytes are little-endian and hold no pointers, so they serve the host and every target alike.
"""

import struct
from collections.abc import Mapping
from dataclasses import dataclass

from opconform.core.case import Case
from opconform.core.tensor import Array
from opconform.formats.c.params.fields import Packer
from opconform.formats.c.params.precomputed import put_precomputed
from opconform.formats.c.params.stated import put_stated


@dataclass(frozen=True)
class Packed:
    params: bytes
    tables: Mapping[str, Array]  # by their names in `opc_buffers`; each has `table_length` 32-bit entries


def pack(case: Case, *, precomputed: bool = True) -> Packed:
    """Pack a case, valid or not. Raises `NotImplementedError` for one that the C interface cannot express.

    Without `precomputed`, the fields and tables that the header marks so are 0, for kernels that derive their own.
    """
    packer = Packer(case)
    try:
        put_stated(packer, precomputed)
        if precomputed:
            put_precomputed(packer)
    except (struct.error, OverflowError):
        raise NotImplementedError("a number in the case does not fit the C interface's 32 bits") from None
    return Packed(bytes(packer.params), packer.tables)
