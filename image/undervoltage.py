"""Compiles the driver that reports undervoltage. Debian ships its source, and does not build it."""

from pathlib import Path
from tempfile import TemporaryDirectory

from deploy.cache import cached, digest
from image import root
from image.shell import run
from image.versions import Versions

_NAME = "raspberrypi-hwmon"
MODULE = f"kernel/drivers/hwmon/{_NAME}.ko"


def tools_for(release: str, versions: Versions) -> Path:
    series = ".".join(release.split(".")[:2])
    wanted = ("?essential", "make", "mawk", f"linux-headers-{release}", f"linux-source-{series}")
    return versions.fetch("compiler", wanted, backports=True)


def module_for(release: str, versions: Versions) -> Path:
    tools = tools_for(release, versions)
    key = digest(tools.name, Path(__file__).read_bytes())
    return cached(f"modules/{key}", lambda into: compile_into(into, tools)) / f"{_NAME}.ko"


def compile_into(folder: Path, tools: Path) -> None:
    """In a chroot of the packages in `tools`, so that nothing of the host gets into the module."""
    with TemporaryDirectory(prefix="trekkin-module-", dir="/var/tmp") as scratch:
        tree = Path(scratch)
        root.unpack(sorted(tools.glob("*.deb")), tree)
        (tree / "usr/bin/awk").symlink_to("mawk")
        work = tree / "module"
        work.mkdir()
        (source,) = tree.glob("usr/src/linux-source-*.tar.xz")
        inside = f"{source.name.removesuffix('.tar.xz')}/drivers/hwmon/{_NAME}.c"
        (work / f"{_NAME}.c").write_bytes(run("tar", "-xOf", source, "--occurrence", inside))
        (work / "Kbuild").write_text(f"obj-m := {_NAME}.o\n")
        (headers,) = tree.glob("usr/src/linux-headers-*-arm64")
        make = ("make", "-C", f"/{headers.relative_to(tree)}", "M=/module", "modules")
        run("chroot", tree, "env", "-i", "PATH=/usr/bin", *make)
        run("chroot", tree, "aarch64-linux-gnu-strip", "--strip-debug", f"/module/{_NAME}.ko")
        (folder / f"{_NAME}.ko").write_bytes((work / f"{_NAME}.ko").read_bytes())
