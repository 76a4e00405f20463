"""Writes a backup of FOLDER's files NAME... to standard output.

The server runs this as a process of its own, for the reason that `database_copy` gives.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path

from trekkin.store.backup import archive

os.nice(10)  # A game may be on.
folder, *names = sys.argv[1:]
with suppress(BrokenPipeError):
    archive.pack({archive.GAMES + name: Path(folder, name) for name in names}, sys.stdout.buffer)
