"""A Trekkin' effects board for an ESP32. On the board, this file is `main.py`.

It times each pulse itself, and switches everything off when the kiosk goes or falls silent.
"""

import asyncio
import json
import struct

import effects_config as config
import wifi
from machine import WDT, Pin
from utime import ticks_diff, ticks_ms

_STRING, _INT, _JSON, _COMMAND, _APPROVAL, _ERROR, _PING = 1, 2, 6, 8, 9, 10, 11
_HEADER = "<BQ"
_LONGEST_PAYLOAD = 4096
_SILENCE_S = 3
_PING_EVERY_MS = 2000
_HUNG_AFTER_MS = 8000
_USABLE = (0, 2, 4, 5, 12, 13, 14, 15, 16, 17, 18, 19, 21, 22, 23, 25, 26, 27, 32, 33)
_INPUT_ONLY = (34, 35, 36, 37, 38, 39)


class Output:
    def __init__(self, number: int) -> None:
        if number not in _USABLE:
            raise ValueError(f"GPIO {number} is input-only, reserved or not there")
        self.off_level = int(number in config.ACTIVE_LOW)
        self._pin = Pin(number, Pin.OUT, value=self.off_level)
        self._ending: asyncio.Task[None] | None = None

    def pulse(self, duration_ms: float) -> None:
        """0 is off. A pulse that is under way cannot be stretched."""
        if duration_ms <= 0:
            self._pin.value(self.off_level)
            if self._ending:
                self._ending.cancel()
            self._ending = None
        elif not self._ending:
            duration_s = min(duration_ms / 1000, config.LONGEST_PULSE_S)
            self._ending = asyncio.create_task(self._end_after(duration_s))
            self._pin.value(1 - self.off_level)

    async def _end_after(self, duration_s: float) -> None:
        await asyncio.sleep(duration_s)
        self._ending = None
        self.pulse(0)


class Board:
    def __init__(self) -> None:
        self._outputs = {number: Output(number) for number in config.OUTPUTS}
        self._has_fired = asyncio.Event()

    async def run(self) -> None:
        await asyncio.gather(wifi.keep_trying(self._converse), self._feed_watchdog())

    def all_off(self) -> None:
        for output in self._outputs.values():
            output.pulse(0)

    async def _feed_watchdog(self) -> None:
        """A reset releases the pins. It starts late since it cannot be stopped for an upload."""
        await self._has_fired.wait()
        watchdog = WDT(timeout=_HUNG_AFTER_MS)
        while True:
            watchdog.feed()
            await asyncio.sleep(1)

    async def _converse(self) -> None:
        reader, writer = await wifi.connect(
            config.WIFI_NAME, config.WIFI_PASSWORD, config.SERVER, config.PORT
        )
        try:
            unsent, pinged_ms = _frame(_STRING, b"trekkin-effects 1\0") + _frame(_PING), ticks_ms()
            while True:
                unsent = await asyncio.wait_for(self._exchange(reader, writer, unsent), _SILENCE_S)
                if ticks_diff(ticks_ms(), pinged_ms) > _PING_EVERY_MS:
                    unsent, pinged_ms = unsent + _frame(_PING), ticks_ms()
        finally:
            self.all_off()
            await writer.wait_closed()

    async def _exchange(
        self, reader: "asyncio.StreamReader", writer: "asyncio.StreamWriter", unsent: bytes
    ) -> bytes:
        """Sends, obeys the next frame, and returns the answer to that."""
        writer.write(unsent)
        await writer.drain()
        kind, length = struct.unpack(_HEADER, await reader.readexactly(struct.calcsize(_HEADER)))
        if kind > _PING or length > _LONGEST_PAYLOAD:
            raise ValueError("that port does not speak the boards' protocol")
        payload = await reader.readexactly(length) if length else b""
        if kind in (_APPROVAL, _ERROR):
            return b""
        try:
            return self._obey(kind, payload) + _frame(_APPROVAL)
        except (ValueError, TypeError, KeyError) as error:
            return _frame(_ERROR, str(error).encode()[:100] + b"\0")

    def _obey(self, kind: int, payload: bytes) -> bytes:
        if kind == _JSON:
            order = json.loads(payload)
            self._pulse(self._output(order["pin"]), int(order["ms"]))
        elif kind == _COMMAND:
            level, is_write, number = payload
            if not is_write:
                return _frame(_INT, struct.pack("<i", self._read(number)))
            output = self._output(number)
            self._pulse(output, (bool(level) != output.off_level) * config.LONGEST_PULSE_S * 1000)
        return b""

    def _pulse(self, output: Output, duration_ms: float) -> None:
        output.pulse(duration_ms)
        if duration_ms > 0:
            self._has_fired.set()

    def _output(self, number: int) -> Output:
        if number not in self._outputs:
            raise ValueError(f"GPIO {number} is not among its OUTPUTS")
        return self._outputs[number]

    def _read(self, number: int) -> int:
        if number in self._outputs or number not in _USABLE + _INPUT_ONLY:
            raise ValueError(f"GPIO {number} cannot be an input")
        return int(Pin(number, Pin.IN).value())


def _frame(kind: int, payload: bytes = b"") -> bytes:
    return struct.pack(_HEADER, kind, len(payload)) + payload


if __name__ == "__main__":
    board = Board()
    try:
        asyncio.run(board.run())
    finally:
        board.all_off()
