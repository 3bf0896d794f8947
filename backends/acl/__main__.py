"""`python -m opconform.backends.acl [MIRROR]`, which `make acl` runs."""

import sys

from opconform.backends.acl.packages import set_up
from opconform.errors import UserError

if __name__ == "__main__":
    try:
        print(f"Arm Compute Library is in {set_up(*sys.argv[1:2])}")
    except (UserError, OSError) as error:
        print(f"cannot set up Arm Compute Library: {error}", file=sys.stderr)
        sys.exit(2)
