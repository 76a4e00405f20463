"""Containers on systemd-nspawn, on a private network with no route out. It needs root."""

import ctypes
import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

from deploy.cache import cached, digest
from image import root
from rigs.live import eventually
from rigs.remote import Pi, make_key

NETWORK = os.environ.get("TREKKIN_LAB", "trekkin-lab")
"""Labs of different names can run side by side."""
FOLDER = Path("/var/tmp", NETWORK)
INVENTORY = FOLDER / "hosts.json"
PIS = [Pi(f"pi{n}", FOLDER, f"192.0.2.{n}", user="pi") for n in (1, 2, 3)]
# Left for the playbook to bring, as they would be on a stock system.
LEFT_OUT = {"nftables", "dnsmasq-base", "iw", "mosquitto", "python3-evdev"}
STOCK_FILES = {
    "boot/firmware/config.txt": "dtoverlay=vc4-kms-v3d\n[pi4]\ndtoverlay=i2c-rtc,ds3231\n",
    "boot/firmware/cmdline.txt": "console=serial0,115200 root=PARTUUID=0a1b2c3d-02 rootwait\n",
    "boot/firmware/bcm2711-rpi-4-b.dtb": "",
    "boot/firmware/overlays/vc4-kms-v3d.dtbo": "",
    "etc/sudoers.d/pi": "pi ALL=(ALL) NOPASSWD: ALL\n",
    "etc/NetworkManager/conf.d/lab.conf": "[keyfile]\nunmanaged-devices=interface-name:lab0\n",
    "etc/hostname": "raspberrypi\n",
    "etc/hosts": "127.0.0.1 localhost raspberrypi\n",
    "etc/resolv.conf": "",
}
VARIABLES = {
    "ansible_ssh_executable": str(FOLDER / "ssh"),
    # Every lab has the same addresses, so one would otherwise reuse another's SSH connections.
    "ansible_control_path_dir": str(FOLDER),
    "ansible_ssh_transfer_method": "piped",
    "trekkin_services_tty": "",
    # Real GLES, but nothing is rasterised: three software renderers would starve the tests.
    "trekkin_services_display_environment": {
        "SDL_VIDEODRIVER": "offscreen",
        "GALLIUM_NOOP": "true",
    },
}
_BOOT = """
    umount -R /sys/fs/cgroup && mount -t cgroup2 cgroup2 /sys/fs/cgroup && mount -t tmpfs tmpfs /run
    mount -t overlay overlay -o lowerdir={lower},upperdir={own}/upper,workdir={own}/work {own}/root
    exec systemd-nspawn -D {own}/root -b --register=no --keep-unit --resolv-conf=off \
        --timezone=off --link-journal=no --console=pipe --capability=CAP_NET_ADMIN
"""


def shell(script, **options):
    return subprocess.run(["sh", "-ec", script], check=True, text=True, **options)


@contextmanager
def inside(namespace):
    """This thread's sockets, and the programs that it starts, are then in that network."""
    setns, clone_newnet = ctypes.CDLL(None).setns, 0x40000000
    with (
        Path("/proc/thread-self/ns/net").open() as home,
        Path("/run/netns", namespace).open() as away,
    ):
        assert setns(away.fileno(), clone_newnet) == 0
        try:
            yield
        finally:
            setns(home.fileno(), clone_newnet)


def _stock_system():
    packages = [*root.BASICS, "sudo", *sorted(set(root.needed_by_roles()) - LEFT_OUT)]

    def make(into):
        root.bootstrap(into / "root", "debian", root.NATIVE, packages)
        for name, text in STOCK_FILES.items():
            (into / "root" / name).parent.mkdir(parents=True, exist_ok=True)
            (into / "root" / name).write_text(text)
        shell(f"chroot {into}/root sh -ec 'useradd -m -p \"*\" pi; ssh-keygen -A'")

    return cached(f"lab/{digest(packages, STOCK_FILES, root.NATIVE)}", make) / "root"


def cgroup_of(pi):
    mounts = subprocess.check_output(["findmnt", "-nt", "cgroup2", "-o", "TARGET"], text=True)
    return Path(mounts.split()[0], f"{NETWORK}-{pi.name}")


def power_on(pi):
    own, cgroup = FOLDER / pi.name, cgroup_of(pi)
    cgroup.mkdir()
    (own / "boot.sh").write_text(_BOOT.format(lower=FOLDER / "stock", own=own))
    unshare = "unshare --mount --cgroup --pid --fork --kill-child --mount-proc"
    script = f"""
        echo $$ >{cgroup}/cgroup.procs
        exec nsenter --net=/run/netns/{NETWORK}-{pi.name} {unshare} sh -e {own}/boot.sh
    """
    with (own / "console.log").open("a") as log:
        subprocess.run(
            ["setsid", "--fork", "sh", "-ec", script],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            check=True,
        )
    with inside(NETWORK):
        eventually(lambda: pi.attempt("true").returncode == 0, every_s=0.2)


def pull_the_plug(pi):
    cgroup = cgroup_of(pi)

    def is_gone():
        for members in cgroup.rglob("cgroup.procs"):
            with suppress(OSError):
                for pid in members.read_text().split():
                    os.kill(int(pid), signal.SIGKILL)
        for members in sorted(cgroup.rglob("cgroup.procs"), key=lambda path: -len(path.parts)):
            with suppress(OSError):
                members.parent.rmdir()
        return not cgroup.exists()

    eventually(is_gone)


def create(pis=PIS):
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / "stock").symlink_to(_stock_system())
    key = make_key(FOLDER).with_suffix(".pub")
    (FOLDER / "ssh").write_text(f'#!/bin/sh\nexec nsenter --net=/run/netns/{NETWORK} ssh "$@"\n')
    (FOLDER / "ssh").chmod(0o755)
    shell(f"""
        ip netns add {NETWORK}
        ip -n {NETWORK} link set lo up
        ip -n {NETWORK} link add switch up type bridge
        ip -n {NETWORK} address add 192.0.2.254/24 dev switch
    """)
    for pi in pis:
        own, space = FOLDER / pi.name, f"{NETWORK}-{pi.name}"
        shell(f"""
            mkdir -p {own}/work {own}/root {own}/upper/home/pi/.ssh
            cp {key} {own}/upper/home/pi/.ssh/authorized_keys
            chown -R 1000:1000 {own}/upper/home/pi
            ip netns add {space}
            ip -n {NETWORK} link add {pi.name} type veth peer name lab0 netns {space}
            ip -n {NETWORK} link set {pi.name} up master switch
            ip -n {space} address add {pi.host}/24 dev lab0
            ip -n {space} link set lab0 up
        """)
        power_on(pi)
    hosts = {pi.name: pi.inventory_entry() for pi in pis}
    INVENTORY.write_text(json.dumps({"trekkin": {"hosts": hosts, "vars": VARIABLES}}))


def destroy():
    for pi in PIS:
        pull_the_plug(pi)
    for namespace in (*Path("/run/netns").glob(f"{NETWORK}-*"), *Path("/run/netns").glob(NETWORK)):
        shell(f"ip netns delete {namespace.name}")
    shutil.rmtree(FOLDER, ignore_errors=True)


if __name__ == "__main__":
    {"create": create, "destroy": destroy}[sys.argv[1]]()
