"""Nodes behind an MQTT broker. Only a field that has a broker loads this."""

import asyncio
from collections.abc import Callable
from weakref import WeakValueDictionary

import aiomqtt

from trekkin.core.mqtt import Login
from trekkin.core.wire import seal
from trekkin.devices import mqtt
from trekkin.games.field.hub import Hub
from trekkin.games.field.messages import State

ONLINE, OFFLINE = b"online", b"offline"
_MOST_UNSENT = 2000
"""Past this, reading waits, and what comes meanwhile may be dropped."""

_Outbox = asyncio.Queue[tuple[str, bytes, bool]]


class _NodeLink:
    kind, address = "mqtt", ""

    def __init__(self, topic: str, outbox: _Outbox) -> None:
        self.node = topic.rpartition("/")[2].replace("~", ":")
        self._topic = topic
        self._outbox = outbox
        self._has_retained = False

    def say(self, message: str, data: object) -> None:
        """Only an adopted node's state is retained: a waiting one's may hold a new key."""
        retain = isinstance(data, State) and data.status == "adopted"
        if message == "state":
            if self._has_retained and not retain:
                self._outbox.put_nowait((f"{self._topic}/state", b"", True))
            self._has_retained = retain
        leaf = "state" if retain else "down"
        self._outbox.put_nowait((f"{self._topic}/{leaf}", seal(message, data), retain))


class MqttLink:
    def __init__(self, hub: Hub, topic: str, on_trouble: Callable[[str], None]) -> None:
        self._hub = hub
        self._topic = topic
        self._presence = f"{topic}/server"
        self._note = on_trouble

    async def run(self, login: Login) -> None:
        will = aiomqtt.Will(self._presence, OFFLINE, qos=1, retain=True)
        await mqtt.stay_connected(login, will, self._serve, self._note)

    async def _serve(self, client: aiomqtt.Client) -> None:
        """All goes at QoS 0, since nodes send again whatever has not been acknowledged."""
        outbox = _Outbox()
        # A link lasts only while the hub holds it, so strangers' topics cost no memory.
        links = WeakValueDictionary[str, _NodeLink]()
        await client.subscribe([(f"{self._topic}/nodes/+/up", 0), (self._presence, 0)])
        outbox.put_nowait((self._presence, ONLINE, True))
        self._note("")
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(_send(client, outbox))
                async for message in client.messages:
                    topic = message.topic.value
                    if message.retain:  # It is old, and the broker would replay it for ever.
                        continue
                    if topic != self._presence:
                        topic = topic.removesuffix("/up")
                        link = links.get(topic) or links.setdefault(topic, _NodeLink(topic, outbox))
                        self._hub.hear(message.payload, link)
                    elif message.payload == OFFLINE:  # The will of our last connection, come late.
                        outbox.put_nowait((self._presence, ONLINE, True))
                    if outbox.qsize() > _MOST_UNSENT:
                        await outbox.join()
        finally:
            for link in list(links.values()):
                self._hub.drop(link)


async def _send(client: aiomqtt.Client, outbox: _Outbox) -> None:
    while True:
        topic, payload, retain = await outbox.get()
        await client.publish(topic, payload, retain=retain)
        outbox.task_done()
