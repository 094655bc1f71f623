"""`python -m aatui`."""

import sys

from aatui.cli.main import main

sys.exit(main())
