"""A connection to an MQTT broker, which is made again whenever it is lost."""

import asyncio
import secrets
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import aiomqtt

from trekkin.core.mqtt import Login

_KEEP_ALIVE_S = 5
_RETRY_S = 1.0
_ANSWER_WITHIN_S, _LAST_WORD_WITHIN_S = 3.0, 0.5

Publish = Callable[[str, bytes, bool], None]
"""Takes a topic, a payload, and whether that is to be retained."""


async def stay_connected(
    login: Login,
    will: aiomqtt.Will,
    serve: Callable[[aiomqtt.Client], Awaitable[None]],
    on_trouble: Callable[[str], None],
) -> None:
    """Each session is a clean one, so the broker queues nothing for us while we are away."""
    while True:
        try:
            async with _new_client(login, will) as client:
                try:
                    await serve(client)
                except asyncio.CancelledError:  # Leaving politely withdraws the will.
                    with suppress(aiomqtt.MqttError, TimeoutError):
                        async with asyncio.timeout(_LAST_WORD_WITHIN_S):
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
    """aiomqtt's own way takes some ten turns of the loop to answer a message. This takes one."""
    paho, loop = client._client, asyncio.get_running_loop()
    # paho writes at once when it has nobody to ask, and is not inside a callback.
    paho.on_socket_register_write = None

    def on_message(_: object, __: object, message: Any) -> None:
        loop.call_soon(hear, message.topic, message.payload, bool(message.retain))

    def publish(topic: str, payload: bytes, retain: bool) -> None:
        paho.publish(topic, payload, retain=retain)

    paho.on_message = on_message
    return publish


def _new_client(login: Login, will: aiomqtt.Will) -> aiomqtt.Client:
    return aiomqtt.Client(
        login.host,
        login.port,
        username=login.user or None,
        password=login.password or None,
        identifier=f"trekkin{secrets.token_hex(6)}",
        will=will,
        keepalive=_KEEP_ALIVE_S,
        timeout=_ANSWER_WITHIN_S,
        socket_options=[(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)],
    )
