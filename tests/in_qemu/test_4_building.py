import filecmp
import os
import re
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from rigs.lab import shell
from rigs.remote import ROOT

from image import card, kernel, undervoltage
from image.versions import Versions


def build(output, *options, **environment):
    command = [sys.executable, "-m", "image.build", "--no-compress", "--output", output, *options]
    environment = {**os.environ, **environment}
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)


def test_a_build_is_reproduced_bit_for_bit_from_its_package_list(tmp_path):
    for name, options in {"one": [], "two": ["--packages", tmp_path / "one.packages.txt"]}.items():
        result = build(tmp_path / f"{name}.img", *options)
        assert result.returncode == 0, result.stderr
    assert filecmp.cmp(tmp_path / "one.img", tmp_path / "two.img", shallow=False)
    listed = (tmp_path / "one.packages.txt").read_text()
    assert re.search(r"^deb linux-image-\S+ \S+$", listed, re.MULTILINE)
    for name, version in re.findall(
        r"^(\S+)==(\S+)", (ROOT / "requirements.txt").read_text(), re.MULTILINE
    ):
        if name != "setuptools":  # Nothing imports it, so the card goes without.
            assert re.search(f"(?i){name.replace('-', '.')} {version}", listed), name
    shell(f"rm {tmp_path}/*.img")


def test_the_driver_that_the_cache_keeps_is_what_compiling_it_again_gives(tmp_path):
    versions = Versions("debian", tmp_path / "apt")
    (package,) = kernel.fetch(versions)[0].glob("linux-image-[0-9]*")
    release = package.name.removeprefix("linux-image-").partition("_")[0]
    kept = undervoltage.module_for(release, versions)
    undervoltage.compile_into(tmp_path, undervoltage.tools_for(release, versions))
    assert (tmp_path / kept.name).read_bytes() == kept.read_bytes()


@pytest.fixture
def stand_in(tmp_path):
    script = Path(__file__).with_name("stand_in_archive.sh")
    debians = kernel.fetch(Versions("debian", tmp_path / "apt"))
    subprocess.run([script, *debians], cwd=tmp_path, check=True)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield {
            "RASPIOS_ARCHIVE": f"http://127.0.0.1:{server.server_port}",
            "TREKKIN_CACHE": str(tmp_path / "cache"),
        }
        server.shutdown()


def test_raspios_is_taken_only_with_the_pinned_key(stand_in, tmp_path):
    image = tmp_path / "raspios.img"
    refused = build(image, "--base", "raspios", **stand_in)
    assert "does not have the pinned key" in refused.stderr
    result = build(
        image, "--base", "raspios", **stand_in, RASPIOS_KEY=(tmp_path / "fingerprint").read_text()
    )
    assert result.returncode == 0, result.stderr
    listed = (tmp_path / "raspios.packages.txt").read_text()
    for package in ("linux-image-6.0-rpi-v8", "raspi-firmware", "firmware-brcm80211"):
        assert f"deb {package} 1:1+rpt1" in listed
    config = subprocess.check_output(
        ["mtype", "-i", f"{image}@@{card.BOOT_AT_MIB}M", "::config.txt"], text=True
    )
    assert "dtoverlay=vc4-kms-v3d,cma-128" in config
    assert "upstream_kernel" not in config
    root = f"{image}?offset={(card.BOOT_AT_MIB + card.BOOT_MIB) * card.MIB}"
    link = subprocess.check_output(
        ["debugfs", "-R", "stat /etc/alternatives/cyfmac43455-sdio.bin", root], text=True
    )
    assert "minimal" in link
    shell(f"rm -r {image} {tmp_path}/cache {tmp_path}/linux-*")
