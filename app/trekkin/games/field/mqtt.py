"""Nodes behind an MQTT broker. Only a field that has a broker loads this."""

from collections.abc import Callable
from weakref import WeakValueDictionary

import aiomqtt

from trekkin.core.mqtt import Login
from trekkin.core.wire import seal
from trekkin.devices import mqtt
from trekkin.games.field.hub import Hub
from trekkin.games.field.messages import State

ONLINE, OFFLINE = b"online", b"offline"


class _NodeLink:
    kind, address = "mqtt", ""

    def __init__(self, topic: str, publish: mqtt.Publish) -> None:
        self.node = topic.rpartition("/")[2].replace("~", ":")
        self._topic = topic
        self._publish = publish
        self._has_retained = False

    def say(self, message: str, data: object, *, is_answer: bool = True) -> None:
        """Only an adopted node's state is retained: a waiting one's may hold a new key."""
        retain = isinstance(data, State) and data.status == "adopted"
        if message == "state":
            if self._has_retained and not retain:
                self._publish(f"{self._topic}/state", b"", True)
            self._has_retained = retain
        leaf = "state" if retain else "down"
        self._publish(f"{self._topic}/{leaf}", seal(message, data), retain)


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
        # A link lasts only while the hub holds it, so strangers' topics cost no memory.
        links = WeakValueDictionary[str, _NodeLink]()

        def hear(topic: str, payload: bytes, is_replayed: bool) -> None:
            if is_replayed or is_over:
                return
            if topic != self._presence:
                topic = topic.removesuffix("/up")
                link = links.get(topic) or links.setdefault(topic, _NodeLink(topic, publish))
                self._hub.hear(payload, link)
            elif payload == OFFLINE:  # The will of our last connection, come late.
                publish(self._presence, ONLINE, True)

        publish, is_over = mqtt.without_queues(client, hear), False
        try:
            await client.subscribe([(f"{self._topic}/nodes/+/up", 0), (self._presence, 0)])
            publish(self._presence, ONLINE, True)
            self._note("")
            await mqtt.until_lost(client)
        finally:
            is_over = True
            for link in list(links.values()):
                self._hub.drop(link)
