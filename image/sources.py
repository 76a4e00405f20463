"""Fills the package cache from Debian's archive, and from Raspberry Pi's if asked."""

import gzip
import os
import re
import subprocess
import sys
import urllib.request
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from deploy import debs
from deploy.cache import cached, digest
from image.shell import run

SUITE = "trixie"
COMPONENTS = "main non-free-firmware"
DEBIAN_KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
RASPIOS_ARCHIVE = os.environ.get("RASPIOS_ARCHIVE") or "http://archive.raspberrypi.com/debian"
RASPIOS_KEY = os.environ.get("RASPIOS_KEY") or "CF8A1AF502A2AA2D763BAE7E82B129927FA3303E"
_ONLY_KERNEL_AND_FIRMWARE = """\
Package: linux-image-* linux-base-* linux-binary-* linux-modules-* raspi-firmware firmware-brcm80211
Pin: release o=Raspberry Pi Foundation
Pin-Priority: 1001

Package: *
Pin: release o=Raspberry Pi Foundation
Pin-Priority: 1
"""


@cache
def _debian_archives() -> list[tuple[str, str]]:
    """Each address and suite: `MIRROR` if it is set, or else whatever mmdebstrap would use."""
    if mirror := os.environ.get("MIRROR"):
        return [(mirror, SUITE), (mirror, f"{SUITE}-updates")]
    with TemporaryDirectory() as folder:
        hook = f'--setup-hook=cp "$1"/etc/apt/sources.list {folder}; false'
        command = ["mmdebstrap", "--quiet", hook, SUITE, f"{folder}/root"]
        subprocess.run(command, capture_output=True, check=False)
        listed = Path(folder, "sources.list").read_text()
    return re.findall(r"^deb (?:\[.*\] )?(\S+) (\S+)", listed, re.MULTILINE)


def debian_sources(*, backports: bool = False) -> str:
    archives = _debian_archives()
    archives = archives + [(archives[0][0], f"{SUITE}-backports")] * backports
    lines = (
        f"deb [signed-by={DEBIAN_KEYRING}] {uri} {suite} {COMPONENTS}\n" for uri, suite in archives
    )
    return "".join(lines)


def open_archive(base: str, architecture: str, scratch: Path) -> debs.Apt:
    apt = scratch / "etc/apt"
    apt.mkdir(parents=True)
    sources = debian_sources(backports=base == "debian")
    if base == "raspios":
        (apt / "raspios.gpg").write_bytes(_pinned_raspios_key(architecture))
        sources += f"deb [signed-by={apt}/raspios.gpg] {RASPIOS_ARCHIVE} {SUITE} main\n"
        (apt / "preferences").write_text(_ONLY_KERNEL_AND_FIRMWARE)
    (apt / "sources.list").write_text(sources)
    return debs.Apt(scratch, architecture)


def index(folder: Path) -> None:
    """Makes a folder of packages into an archive that apt can use."""
    (folder / "sources.list").write_text(debian_sources())
    (folder / "Packages").write_bytes(run("apt-ftparchive", "packages", ".", cwd=folder))
    codename = f"-oAPT::FTPArchive::Release::Codename={SUITE}"
    (folder / "Release").write_bytes(run("apt-ftparchive", codename, "release", ".", cwd=folder))


def fetch_once(base: str, architecture: str, packages: Sequence[str]) -> Path:
    """For tests and their tools, which need no fixes and should not wait for the archive."""

    def fill(into: Path) -> None:
        with TemporaryDirectory() as folder:
            open_archive(base, architecture, Path(folder)).download(packages, into)
        index(into)

    origin = (RASPIOS_ARCHIVE, RASPIOS_KEY) if base == "raspios" else ()
    return cached(f"debs/{base}-{architecture}-{digest(packages, origin)}", fill)


def _pinned_raspios_key(architecture: str) -> bytes:
    """The archive's keyring package has the freshest copy. Only the pinned key in it is trusted."""

    def get(path: str) -> bytes:
        with urllib.request.urlopen(f"{RASPIOS_ARCHIVE}/{path}", timeout=60) as answer:
            return bytes(answer.read())

    listed = gzip.decompress(get(f"dists/{SUITE}/main/binary-{architecture}/Packages.gz")).decode()
    *_, package = re.findall(
        r"^Filename: (\S*raspberrypi-archive-keyring_\S+)", listed, re.MULTILINE
    )
    with TemporaryDirectory() as folder:
        Path(folder, "keyring.deb").write_bytes(get(package))
        run("dpkg-deb", "--extract", f"{folder}/keyring.deb", f"{folder}/files")
        gpg = ("gpg", "--batch", "--no-autostart", "--homedir", folder)
        run(
            *gpg,
            "--import",
            *(p for p in Path(folder).glob("files/usr/share/keyrings/*") if not p.is_symlink()),
        )
        key = run(*gpg, "--export", RASPIOS_KEY)
    return key or sys.exit(f"{RASPIOS_ARCHIVE} does not have the pinned key {RASPIOS_KEY}")
