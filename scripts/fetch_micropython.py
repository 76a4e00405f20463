"""Writes a `micropython` command that runs Debian 13's, with its own C library, on any Debian."""

import shlex
import shutil
import sys
from pathlib import Path

from image import root, sources
from image.shell import run


def main() -> None:
    command = Path(sys.argv[1]).absolute()
    tree = command.parents[1] / "micropython-root"
    shutil.rmtree(tree, ignore_errors=True)
    for deb in sources.fetch("debian", root.NATIVE, ["micropython"]).glob("*.deb"):
        run("dpkg-deb", "--extract", deb, tree)
    (loader,) = tree.glob("usr/lib/*-linux-gnu/ld-linux-*")
    words = (loader, "--library-path", loader.parent, tree / "usr/bin/micropython")
    command.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, words))} "$@"\n')
    command.chmod(0o755)


if __name__ == "__main__":
    main()
