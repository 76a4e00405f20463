"""Which packages an image gets, with real apt and an archive that moves on as Debian's does."""

import shutil
import subprocess
from itertools import count

import pytest

from deploy import cache
from image import sources
from image.versions import Versions


@pytest.fixture
def publish(tmp_path, monkeypatch):
    archive = tmp_path / "archive"
    line = f"deb [trusted=yes] copy://{archive} ./\n"
    monkeypatch.setattr(sources, "debian_sources", lambda backports=False: line)
    monkeypatch.setattr(cache, "CACHE", tmp_path / "cache")

    def publish(library_version):
        shutil.rmtree(archive, ignore_errors=True)
        archive.mkdir()
        for name, fields in {
            "program": "Version: 1\nDepends: library",
            "library": f"Version: {library_version}",
        }.items():
            control = tmp_path / name / "DEBIAN/control"
            control.parent.mkdir(0o755, parents=True, exist_ok=True)
            control.write_text(
                f"Package: {name}\n{fields}\nArchitecture: arm64\nMaintainer: x\nDescription: x\n"
            )
            subprocess.run(["dpkg-deb", "--build", tmp_path / name, archive], check=True)
        sources.index(archive)

    return publish


@pytest.fixture
def build(tmp_path):
    numbers = count()

    def build(earlier=None):
        """Returns the library that it got, and its package list."""
        scratch = tmp_path / f"build{next(numbers)}"
        versions = Versions("debian", scratch, earlier)
        (library,) = versions.fetch("system", ["program"]).glob("library_*")
        scratch.with_suffix(".txt").write_text("\n".join(["deb program 1", *versions.lines]))
        return library.name.split("_")[1], scratch.with_suffix(".txt")

    return build


def test_a_build_takes_the_newest_unless_it_is_given_an_earlier_list(publish, build, tmp_path):
    publish("1.0")
    _, first = build()
    publish("1:1.0+deb13u1~1")
    assert build()[0] == "1.1.0+deb13u1~1"

    shutil.rmtree(tmp_path / "archive")
    version, again = build(first)
    assert (version, again.read_text()) == ("1.0", first.read_text())
    with pytest.raises(SystemExit, match=r"cannot be reached.*PACKAGES="):
        build()


def test_without_the_cache_a_list_is_met_exactly_or_refused(publish, build, tmp_path):
    publish("1.0")
    _, first = build()
    shutil.rmtree(tmp_path / "cache")
    assert build(first)[0] == "1.0"
    shutil.rmtree(tmp_path / "cache")
    publish("2.0")
    with pytest.raises(SystemExit, match="neither the cache nor the archive"):
        build(first)
    first.write_text("deb library 1.0\n")
    with pytest.raises(SystemExit, match="names no system packages"):
        build(first)
