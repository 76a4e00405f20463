"""Downloads Debian packages for another machine, checked against that machine's own keys.

`python -m deploy.debs ARCHITECTURE PACKAGE...` reads the machine's apt state, as a tar in base 64,
and prints the path of a tar of all that it needs in order to install those packages.
"""

import base64
import io
import os
import re
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from deploy.cache import cached, digest

_KEYRING = re.compile(r"/(?:usr/share|etc/apt)/keyrings/[\w.+-]+")


class Apt:
    """An apt of its own, with fresh lists. The controller's own apt is left alone."""

    def __init__(self, root: Path, architecture: str) -> None:
        """`root` has the sources under `etc/apt`."""
        self._root = root
        for folder in (
            *("etc/apt/apt.conf.d", "etc/apt/preferences.d", "etc/apt/sources.list.d"),
            *("var/lib/apt/lists/partial", "var/cache/apt/archives/partial", "var/lib/dpkg"),
        ):
            (root / folder).mkdir(parents=True, exist_ok=True)
        (root / "var/lib/dpkg/status").touch()
        proxies = subprocess.check_output(
            ["apt-config", "dump", "Acquire::http", "Acquire::https"], text=True
        )
        (root / "apt.conf").write_text(f"""
            Dir "{root}";
            Dir::State::status "{root}/var/lib/dpkg/status";
            APT::Architecture "{architecture}";
            APT::Architectures {{ "{architecture}"; }};
            APT::Install-Recommends "false";
            APT::Sandbox::User "root";
            APT::Update::Error-Mode "any";
            Acquire::Languages "none";
            Acquire::Retries "3";
            {proxies}
        """)
        self._run("update")

    def simulate(self, arguments: Sequence[str]) -> str:
        """Returns apt's account of what it would install."""
        return self._run("install", "--simulate", "--no-remove", *arguments)

    def download(self, arguments: Sequence[str], into: Path) -> None:
        self._run("install", "--download-only", "--no-remove", *arguments)
        for deb in (self._root / "var/cache/apt/archives").glob("*.deb"):
            shutil.move(deb, into / deb.name.replace("%3a", "."))

    def _run(self, *arguments: str) -> str:
        environment = {**os.environ, "APT_CONFIG": str(self._root / "apt.conf")}
        return subprocess.check_output(["apt-get", "-qq", *arguments], env=environment, text=True)


def _adopt_state(state: bytes, apt_root: Path) -> None:
    """Only sources, pins, keys and status: a Pi's apt.conf could run programs on the controller."""
    wanted = re.compile(
        r"etc/apt/(sources\.list|trusted\.gpg)|var/lib/dpkg/status"
        r"|(etc/apt/(sources\.list\.d|preferences\.d|trusted\.gpg\.d|keyrings)|usr/share/keyrings)/\w[\w.+-]*"
    )

    def local(keyring: str) -> str:
        """Debian 12's apt does not know the `.pgp` ending that 13 uses."""
        return f"{apt_root}/{keyring.lstrip('/').replace('.pgp', '.gpg')}"

    with tarfile.open(fileobj=io.BytesIO(state)) as tar:
        for member in tar:
            if wanted.fullmatch(member.name) and (file := tar.extractfile(member)):
                content, path = file.read(), Path(local(member.name))
                if "sources.list" in member.name:
                    content = _KEYRING.sub(lambda found: local(found[0]), content.decode()).encode()
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)


def main() -> None:
    architecture, *packages = sys.argv[1:]
    with TemporaryDirectory() as folder:
        apt_root = Path(folder)
        _adopt_state(base64.b64decode(sys.stdin.read()), apt_root)

        def fetch(into: Path) -> None:
            Apt(apt_root, architecture).download(packages, apt_root)
            with tarfile.open(into / "debs.tar", "w") as tar:
                for deb in apt_root.glob("*.deb"):
                    tar.add(deb, deb.name)

        # Pis that are alike share one download, for the day.
        key = digest(sys.argv[1:], date.today(), (apt_root / "var/lib/dpkg/status").read_bytes())
        print(cached(f"updates/{key}", fetch) / "debs.tar")


if __name__ == "__main__":
    main()
