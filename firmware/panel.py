"""A Trekkin' panel for an ESP32 or a Pico W. On the board, this file is `main.py`."""

import asyncio
import json

import lcd
import panel_config as config
import wifi
from machine import Pin
from panel_controls import Contact, Dial
from utime import ticks_diff, ticks_ms

_SILENCE_S = 10
_POLL_S = 0.001
_LONGEST_FRAME = 16_384
_POSITION_SHOWN_MS = 2000
_BAR_COLUMNS = 15


class Panel:
    def __init__(self) -> None:
        self._controls: list[Contact | Dial] = [Dial(*dial) for dial in config.DIALS]  # type: ignore[arg-type]
        self._controls += [Contact(pin, {"on": on, "off": off}) for pin, on, off in config.SWITCHES]
        self._controls += [Contact(pin, {"on": label}) for pin, label in config.BUTTONS]
        self._leds = [(Pin(pin, Pin.OUT), shows) for pin, shows in config.LEDS]
        self._lcd = lcd.Lcd(*config.LCD) if config.LCD else None
        self._writer: asyncio.StreamWriter | None = None
        self._sending = asyncio.Lock()  # Two tasks in `drain` at once would lose bytes.
        self._position, self._turned_ms = "", 0
        self._forget()

    async def run(self) -> None:
        await asyncio.gather(wifi.keep_trying(self._converse), self._watch_controls())

    def _forget(self) -> None:
        self._texts = {"set-display": "Looking for Trekkin'", "set-status": ""}
        self._values = {"set-progress": 0, "set-integrity": -1}
        self._show()

    async def _converse(self) -> None:
        reader, self._writer = await wifi.connect(
            config.WIFI_NAME, config.WIFI_PASSWORD, config.SERVER, config.PORT
        )
        try:
            controls = [
                {"id": c.id, "state": c.state, "actions": c.actions} for c in self._controls
            ]
            await self._send("announce", {"controls": controls})
            while True:
                await asyncio.wait_for(self._hear(reader), _SILENCE_S)
        finally:
            writer, self._writer = self._writer, None
            self._forget()
            await writer.wait_closed()

    async def _hear(self, reader: "asyncio.StreamReader") -> None:
        size = int.from_bytes(await reader.readexactly(4), "big")
        if size > _LONGEST_FRAME:
            raise ValueError("that port does not speak the panel protocol")
        heard = json.loads(await reader.readexactly(size))
        if (kind := heard["message"]) in self._texts:
            self._texts[kind] = str(heard["data"]["message"])
        elif kind in self._values:
            self._values[kind] = min(max(int(heard["data"]["value"]), 0), 100)
        self._show()

    async def _send(self, message: str, data: object) -> None:
        body = json.dumps({"message": message, "data": data}).encode()
        async with self._sending:
            try:
                if self._writer:
                    self._writer.write(len(body).to_bytes(4, "big") + body)
                    await asyncio.wait_for(self._writer.drain(), _SILENCE_S)
            except (OSError, asyncio.TimeoutError) as error:  # The reader sees it too, and redials.
                print("Not sent:", repr(error))

    async def _watch_controls(self) -> None:
        while True:
            for control in self._controls:
                if control.poll():
                    await self._send("set-state", {"id": control.id, "state": control.state})
                    if isinstance(control, Dial):  # Its knob does not say where it is.
                        self._position, self._turned_ms = "> " + control.state, ticks_ms()
                        self._show()
            if self._position and ticks_diff(ticks_ms(), self._turned_ms) > _POSITION_SHOWN_MS:
                self._position = ""
                self._show()
            # On an ESP32 any sleep lasts 10 ms, so a command would take half a second to appear.
            await asyncio.sleep(0 if self._lcd and self._lcd.step() else _POLL_S)

    def _show(self) -> None:
        display, status = self._texts["set-display"], self._position or self._texts["set-status"]
        left, hull = self._values["set-progress"], self._values["set-integrity"]
        lit = {
            "connected": self._writer,
            "command": display and left,
            "hurry": display and 0 < left <= 25,
            "danger": 0 < hull <= 40,
        }
        for led, shows in self._leds:
            led.value(bool(lit[shows]))
        if self._lcd:
            bar = bytes([lcd.BLOCK]) * -(-left * _BAR_COLUMNS // 100)
            percent = f"{hull}%".encode() if hull >= 0 else b""
            bar += b" " * (lcd.COLUMNS - len(bar) - len(percent)) + percent
            rows = lcd.wrap(display)
            rows += [b""] * (2 - len(rows)) + lcd.wrap(status) + [bar]
            self._lcd.wanted = b"".join(r + b" " * (lcd.COLUMNS - len(r)) for r in rows[: lcd.ROWS])


if __name__ == "__main__":
    asyncio.run(Panel().run())
