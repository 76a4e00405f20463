"""What goes wrong. Each begins, lasts for about the time that it is given, and is put right."""

import asyncio
import random
import subprocess
from contextlib import contextmanager

from endurance.soak.links import Link
from endurance.soak.venue import CLOCK_OFFSET, DATA, FAR_NETWORK, PI, ROOM, seen_from_outside
from rigs.live import eventually

_DAY_S = 86_400


async def on_the_pi(script):
    return await asyncio.to_thread(PI.run, script)


async def freeze_the_display(_lasting_s):
    await _hit_the_display("STOP")


async def kill_the_display(_lasting_s):
    await _hit_the_display("KILL")


async def _hit_the_display(signal):
    """It is for systemd to notice, and start another."""

    def drawing():
        display = PI.status()["display"]
        return display["state"] == "drawing" and display["pid"]

    before = await asyncio.to_thread(eventually, drawing, 120, 0.5)
    await on_the_pi(f"systemctl kill --signal={signal} trekkin-display")
    await asyncio.to_thread(eventually, lambda: drawing() not in (False, before), 120, 0.5)


async def fill_the_disk(lasting_s):
    await on_the_pi(f"! cat /dev/zero >{DATA}/.ballast")
    await asyncio.sleep(lasting_s)
    await on_the_pi(f"rm {DATA}/.ballast")


async def step_the_clock(lasting_s):
    for offset_s in (random.randrange(-3650, 0) * _DAY_S, random.randrange(3650) * _DAY_S, 0):
        seen_from_outside(CLOCK_OFFSET).write_text(f"{offset_s:+}\n")
        await asyncio.sleep(lasting_s / 2 * bool(offset_s))


async def cut_the_far_links(lasting_s):
    """In silence, as when a phone is carried out of range."""
    chains = (("input", "saddr"), ("output", "daddr"))
    rules = "".join(
        f"chain {hook} {{ type filter hook {hook} priority -10; ip {end} {FAR_NETWORK} drop; }}\n"
        for hook, end in chains
    )
    await on_the_pi(f"echo 'table inet cut {{\n{rules}}}' | nft -f -")
    await asyncio.sleep(lasting_s)
    await on_the_pi("nft delete table inet cut")


async def delay_the_far_links(lasting_s):
    for Link.delay_s in (0.2, 1.5, 0):
        await asyncio.sleep(lasting_s / 2 * bool(Link.delay_s))


class RoomBroker:
    """The venue's own, which the effects publish to."""

    def __init__(self, folder):
        self._conf = folder / "mosquitto.conf"
        self._conf.write_text(f"listener 1883 {ROOM}\nallow_anonymous true\nlog_dest none\n")

    @contextmanager
    def running(self):
        self._start()
        try:
            yield self
        finally:
            self._kill()

    async def kill_the_brokers(self, lasting_s):
        """The appliance's runs once a node is adopted, and systemd starts it again."""
        self._kill()
        await on_the_pi("systemctl kill --signal=KILL trekkin-broker || true")
        await asyncio.sleep(lasting_s)
        self._start()

    def _start(self):
        self._process = subprocess.Popen(["mosquitto", "-c", self._conf])

    def _kill(self):
        self._process.kill()
        self._process.wait()
