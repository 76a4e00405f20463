"""An output on an MQTT topic.

Each has a connection of its own, since a connection has only one will, and the will is what
switches it off if the Pi loses its power or its network. Off is retained and acknowledged, so a
device that reconnects gets it. On is neither, so that no broker can play it again later.
"""

import asyncio
import secrets
import socket
from contextlib import suppress

import aiomqtt

from trekkin.effects.outlets import CONNECTING, RETRY_S, Interrupt
from trekkin.settings.effects import Effects, Output

KEEP_ALIVE_S = 5
_ANSWER_WITHIN_S, _LAST_WORD_WITHIN_S = 3.0, 0.5


class MqttOutlet:
    def __init__(self, output: Output, effects: Effects, interrupt: Interrupt) -> None:
        self.trouble = CONNECTING
        self._output, self._effects, self._interrupt = output, effects, interrupt
        self._is_on = False
        self._switched = asyncio.Event()

    def switch(self, on: bool) -> None:
        self._is_on = on
        self._switched.set()

    async def run(self) -> None:
        while True:
            try:
                async with self._new_client() as client:
                    await self._serve(client)
            except* aiomqtt.MqttError as errors:
                self._set_trouble(f"No link to the broker: {errors.exceptions[0]}")
            # aiomqtt may raise an error of its own in place of our cancellation.
            if (task := asyncio.current_task()) and task.cancelling():
                return
            await asyncio.sleep(RETRY_S)

    def _new_client(self) -> aiomqtt.Client:
        output, effects = self._output, self._effects
        return aiomqtt.Client(
            effects.mqtt_broker,
            effects.mqtt_port,
            username=effects.mqtt_user or None,
            password=effects.mqtt_password or None,
            identifier=f"trekkin{secrets.token_hex(6)}",
            will=aiomqtt.Will(output.topic, output.off_payload, qos=1, retain=True),
            keepalive=KEEP_ALIVE_S,
            timeout=_ANSWER_WITHIN_S,
            socket_options=[(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)],
        )

    async def _serve(self, client: aiomqtt.Client) -> None:
        await self._publish_off(client)
        self._switched.clear()
        self._set_trouble("")
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(self._follow_switch(client))
                async for _ in client.messages:  # None come. It raises when the link goes.
                    pass
        except asyncio.CancelledError:  # Leaving politely withdraws the will.
            with suppress(aiomqtt.MqttError, TimeoutError):
                async with asyncio.timeout(_LAST_WORD_WITHIN_S):
                    await self._publish_off(client)
            raise

    async def _follow_switch(self, client: aiomqtt.Client) -> None:
        while await self._switched.wait():
            self._switched.clear()
            if self._is_on:
                await client.publish(self._output.topic, self._output.on_payload)
            else:
                await self._publish_off(client)

    async def _publish_off(self, client: aiomqtt.Client) -> None:
        await client.publish(self._output.topic, self._output.off_payload, qos=1, retain=True)

    def _set_trouble(self, trouble: str) -> None:
        self.trouble = trouble
        self._interrupt(self)
