"""Which version of each package goes into an image: the newest, or those of an earlier build."""

import re
import sys
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from subprocess import CalledProcessError

from deploy import debs
from deploy.cache import cached, digest
from image import sources

_LISTED = re.compile(r"^input (\w+) ([a-z0-9][\w.+-]+) ([\w.+:~-]+)$", re.MULTILINE)
_INSTALLED = re.compile(r"^Inst ([^\s:]+)\S* \((\S+)", re.MULTILINE)


class Versions:
    def __init__(self, base: str, scratch: Path, earlier: Path | None = None) -> None:
        """`earlier` is the `.packages.txt` of the build to reproduce."""
        self.base, self._scratch, self._earlier = base, scratch, earlier
        self._listed = _LISTED.findall(earlier.read_text(errors="replace")) if earlier else []
        self.lines: list[str] = []
        """What was fetched, for this build's own list."""

    def fetch(self, purpose: str, wanted: Sequence[str], *, backports: bool = False) -> Path:
        """A folder that apt can use as an archive. The cache keeps it for later builds."""
        chosen = self._as_listed(purpose) if self._earlier else self._newest(wanted, backports)
        self.lines += [f"input {purpose} {name} {version}" for name, version in chosen]

        def fill(into: Path) -> None:
            try:
                self._apt.download([f"{name}={version}" for name, version in chosen], into)
            except CalledProcessError:
                sys.exit(f"The {purpose} packages are in neither the cache nor the archive.")
            sources.index(into)

        return cached(f"debs/{self.base}-{purpose}-{digest(chosen)}", fill)

    def _as_listed(self, purpose: str) -> list[tuple[str, str]]:
        chosen = sorted((name, version) for use, name, version in self._listed if use == purpose)
        return chosen or sys.exit(
            f"{self._earlier} names no {purpose} packages. Give the .packages.txt of a build"
            " from this commit."
        )

    def _newest(self, wanted: Sequence[str], backports: bool) -> list[tuple[str, str]]:
        suite = ["--target-release", f"{sources.SUITE}-backports"] if backports else []
        return sorted(_INSTALLED.findall(self._apt.simulate([*suite, *wanted])))

    @cached_property
    def _apt(self) -> debs.Apt:
        """Made on first use, so that a build which the cache can reproduce needs no archive."""
        try:
            return sources.open_archive(self.base, "arm64", self._scratch)
        except CalledProcessError:
            sys.exit(
                "The package archive cannot be reached. To build from the cache alone, give an"
                " earlier build's list: make image PACKAGES=dist/trekkin.packages.txt"
            )
