"""``python -m enigma_widgets``, for where the ``enigma`` command is not on the PATH."""

import sys

from .cli import main

sys.exit(main())
