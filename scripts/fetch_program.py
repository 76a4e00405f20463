"""Writes a command that runs a program of Debian 13's, with its own libraries, on any Debian.

`micropython` runs the firmware's tests. `pi-python` is the Python of the image, with the image's
libraries and Mesa, and draws as a Pi would: `pi-python vc4 FILE` for a Pi 3, or `v3d` for a Pi 4.
"""

import shlex
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from deploy import bundle
from deploy.cache import ROOT
from image import root, sources
from image.shell import run

_PYTHON, _GLIBC = "3.13", "2.41"
# A Pi 3's processor. QEMU's default has pointer authentication, which is very slow to emulate.
_EMULATOR = ("qemu-aarch64-static", "-cpu", "cortex-a53")
_GRAPHICS = ("mesa-drm-shim", "libegl1", "libgles2", "libsdl2-2.0-0", "libx11-6")


def main() -> None:
    command = Path(sys.argv[1]).absolute()
    tree = command.parents[1] / f"{command.name}-root"
    shutil.rmtree(tree, ignore_errors=True)
    script = {"micropython": _micropython, "pi-python": _pi_python}[command.name](tree)
    command.write_text(f"#!/bin/sh\n{script}\n")
    command.chmod(0o755)


def _micropython(tree: Path) -> str:
    loader = _unpack(tree, root.NATIVE, ["micropython"])
    return f'exec {loader} {_quoted(tree / "usr/bin/micropython")} "$@"'


def _pi_python(tree: Path) -> str:
    """Always for arm64, since Debian builds Mesa's VC4 and V3D drivers for no PC."""
    loader = _unpack(tree, "arm64", ["python3", *_GRAPHICS])
    libraries = bundle.pack_libraries(ROOT, "arm64", _PYTHON, _GLIBC) / bundle.ARCHIVE
    run("tar", "--extract", "--file", libraries, "--directory", tree, "--one-top-level=libraries")
    environment = {
        "PYTHONHOME": tree / "usr",
        "PYTHONPATH": f"{ROOT}/app:{tree}/libraries",
        "SDL_VIDEODRIVER": "offscreen",
        "EGL_PLATFORM": "surfaceless",
        "__EGL_VENDOR_LIBRARY_DIRS": tree / "usr/share/glvnd/egl_vendor.d",
        "MESA_SHADER_CACHE_DISABLE": "true",
    }
    exports = "".join(f"export {name}={_quoted(value)}\n" for name, value in environment.items())
    shim, python = '"lib${gpu}_noop_drm_shim.so"', _quoted(tree / f"usr/bin/python{_PYTHON}")
    return f'{exports}gpu=$1\nshift\nexec {loader} --preload {shim} {python} "$@"'


def _unpack(tree: Path, architecture: str, packages: Sequence[str]) -> str:
    """Returns the start of a command that runs a program from the tree."""
    root.unpack(sources.fetch_once("debian", architecture, packages).glob("*.deb"), tree)
    (loader,) = tree.glob("usr/lib/*-linux-gnu/ld-linux-*")
    emulator = () if architecture == root.NATIVE else _EMULATOR
    folders = f"{loader.parent}:{loader.parent}/pulseaudio"
    return shlex.join([*emulator, str(loader), "--inhibit-cache", "--library-path", folders])


def _quoted(value: object) -> str:
    return shlex.quote(str(value))


if __name__ == "__main__":
    main()
