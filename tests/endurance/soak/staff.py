"""The operator, at the console all day."""

import asyncio
import random
import time
from contextlib import asynccontextmanager

import aiohttp
from endurance.soak.links import together
from endurance.soak.players import pause
from endurance.soak.venue import PI, PIN

_DOWNLOADS = ("screen.jpg", "plays?by=hour", "plays.csv", "controls.csv", "backup", "state")


class Console:
    def __init__(self, web):
        self.web = web

    async def order(self, path, **body):
        """Whether it was done, and is on disk."""
        async with self.web.post(path, json=body) as answer:
            assert answer.status in (200, 409, 507), await answer.text()
            return answer.status == 200

    async def fetch(self, path):
        async with self.web.get(path) as answer:
            assert answer.status in (200, 404, 507), await answer.text()
            return await answer.read()


@asynccontextmanager
async def signed_in(link):
    api = f"https://{PI.host}/api/operator/"
    connector = aiohttp.TCPConnector(local_addr=(link.address, 0), ssl=False)
    async with aiohttp.ClientSession(api, connector=connector) as web:
        async with web.post("login", json={"pin": PIN}) as answer:
            web.headers["Authorization"] = f"Bearer {(await answer.json())['token']}"
        yield Console(web)


async def operator(link, ledger):
    async def watch():
        async with console.web.ws_connect("live") as socket:
            async for frame in socket:
                ledger.counts[f"seen on screen: {frame.json()['data']['game']}"] += 1

    async def work():
        await console.order("resume")
        while True:
            ledger.volumes.add(volume := random.randrange(101))
            if await console.order("volume", volume=volume):
                ledger.volumes = {volume}
                ledger.counts["orders"] += 1
            await console.fetch(random.choice(_DOWNLOADS))
            await console.order(random.choice(["add-bot", "arm", "disarm"]))
            await console.order("pin-game", game="field" if random.random() < 0.15 else "")
            if random.random() < 0.1:
                await console.order("time", unix_s=time.time())
                await asyncio.shield(short_pause())
            await pause(8)

    async def short_pause():
        async with signed_in(link) as own:
            await own.order("pause")
            await pause(2)
            await own.order("resume")

    async with signed_in(link) as console:
        await together(watch(), work())
