"""Nodes behind an MQTT broker. Only a field that has a broker loads this."""

from collections.abc import Callable
from weakref import WeakValueDictionary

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


async def serve_nodes(
    hub: Hub, topic: str, login: Login, on_trouble: Callable[[str], None]
) -> None:
    """All goes at QoS 0, since nodes send again whatever has not been acknowledged."""
    presence = f"{topic}/server"

    async def serve(client: mqtt.Client) -> None:
        # A link lasts only while the hub holds it, so strangers' topics cost no memory.
        links, publish = WeakValueDictionary[str, _NodeLink](), client.publish

        def hear(source: str, payload: bytes, is_replayed: bool) -> None:
            if is_replayed or is_over:
                return
            if source != presence:
                source = source.removesuffix("/up")
                link = links.get(source) or links.setdefault(source, _NodeLink(source, publish))
                hub.hear(payload, link)
            elif payload == OFFLINE:  # The will of our last connection, come late.
                publish(presence, ONLINE, True)

        client.hear, is_over = hear, False
        try:
            await client.subscribe([(f"{topic}/nodes/+/up", 0), (presence, 0)])
            publish(presence, ONLINE, True)
            on_trouble("")
            await client.until_lost()
        finally:
            is_over = True
            for link in list(links.values()):
                hub.drop(link)

    await mqtt.stay_connected(login, (presence, OFFLINE), serve, on_trouble)
