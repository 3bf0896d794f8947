"""A case as C kernels see it: the bytes of `opc_params` and the per-channel tables, as `opconform.h` defines them.

The bytes are little-endian and hold no pointers, so they serve the host and every target alike.
"""

import struct
from collections.abc import Mapping
from dataclasses import dataclass

from opconform.case import Case
from opconform.formats.c.params.fields import Packer
from opconform.formats.c.params.ready_made import put_ready_made
from opconform.formats.c.params.stated import put_stated
from opconform.tensor import Array


@dataclass(frozen=True)
class Packed:
    params: bytes
    tables: Mapping[str, Array]  # by their names in `opc_buffers`; each has `table_length` 32-bit entries


def pack(case: Case, *, ready_made: bool = True) -> Packed:
    """Pack a case, valid or not. Raises `NotImplementedError` for one that the C interface cannot express.

    Without `ready_made`, the fields and tables that the header marks so are 0, for kernels that derive their own.
    """
    packer = Packer(case)
    try:
        put_stated(packer, ready_made)
        if ready_made:
            put_ready_made(packer)
    except (struct.error, OverflowError):
        raise NotImplementedError("a number in the case does not fit the C interface's 32 bits") from None
    return Packed(bytes(packer.params), packer.tables)
