"""A connection to an MQTT broker, which is made again whenever it is lost."""

import asyncio
import secrets
import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress

import aiomqtt

from trekkin.core.mqtt import Login

_KEEP_ALIVE_S = 5
_RETRY_S = 1.0
_ANSWER_WITHIN_S, _WILL_WITHIN_S = 3.0, 0.5

Publish = Callable[[str, bytes, bool], None]
"""Takes a topic, a payload, and whether that is to be retained."""


class Client(aiomqtt.Client):
    """Passes each message to `hear` on the loop's next turn. `messages` would take several."""

    def __init__(self, login: Login, will: aiomqtt.Will) -> None:
        self.hear: Callable[[str, bytes, bool], None] = lambda topic, payload, retained: None
        self._publishing: set[asyncio.Task[None]] = set()
        client, loop = self, asyncio.get_running_loop()

        class PassOn(asyncio.Queue[aiomqtt.Message]):
            def put_nowait(self, item: aiomqtt.Message) -> None:
                loop.call_soon(client.hear, item.topic.value, item.payload, bool(item.retain))

        super().__init__(
            login.host,
            login.port,
            username=login.user or None,
            password=login.password or None,
            identifier=f"trekkin{secrets.token_hex(6)}",
            will=will,
            keepalive=_KEEP_ALIVE_S,
            timeout=_ANSWER_WITHIN_S,
            queue_type=PassOn,
            socket_options=[(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)],
        )
        self.pending_calls_threshold = sys.maxsize  # A message to every node is no fault.

    def publish_soon(self, topic: str, payload: bytes, retain: bool) -> None:
        """Publishes in order, at QoS 0. A lost link drops the message."""
        task = asyncio.create_task(self._publish_or_drop(topic, payload, retain))
        self._publishing.add(task)
        task.add_done_callback(self._publishing.discard)

    async def _publish_or_drop(self, topic: str, payload: bytes, retain: bool) -> None:
        with suppress(aiomqtt.MqttError):
            await self.publish(topic, payload, retain=retain)


async def stay_connected(
    login: Login,
    will: aiomqtt.Will,
    serve: Callable[[Client], Awaitable[None]],
    on_trouble: Callable[[str], None],
) -> None:
    """Each session is a clean one, so the broker queues nothing for us while we are away."""
    while True:
        try:
            async with Client(login, will) as client:
                try:
                    await serve(client)
                except asyncio.CancelledError:  # Leaving politely withdraws the will.
                    with suppress(aiomqtt.MqttError, TimeoutError):
                        async with asyncio.timeout(_WILL_WITHIN_S):
                            await client.publish(will.topic, will.payload, will.qos, will.retain)
                    raise
        except* aiomqtt.MqttError as errors:
            on_trouble(f"No link to the broker: {errors.exceptions[0]}")
        # aiomqtt may raise an error of its own in place of our cancellation.
        if (task := asyncio.current_task()) and task.cancelling():
            return
        await asyncio.sleep(_RETRY_S)


async def until_lost(client: aiomqtt.Client) -> None:
    async for _ in client.messages:  # None come. It raises when the link goes.
        pass


def without_queues(client: aiomqtt.Client, hear: Callable[[str, bytes, bool], None]) -> Publish:
    assert isinstance(client, Client)
    client.hear = hear
    return client.publish_soon
