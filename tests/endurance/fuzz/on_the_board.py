"""Runs under MicroPython. It gives each line of input, in hex, to the firmware as a kiosk's."""

# ruff: noqa: SIM105

import asyncio
import io
import sys

import effects
import fuzz_config
import machine
import mdns
import node
import panel
import wifi


class Kiosk:
    """Both ends of a connection. It says what it was given, and then closes."""

    def __init__(self, data):
        self._data = io.BytesIO(data)

    async def readexactly(self, size):
        if len(data := self._data.read(size)) < size:
            raise EOFError
        return data

    async def readline(self):
        return self._data.readline()

    def write(self, data):
        pass

    async def drain(self):
        pass

    wait_closed = drain


async def converse(board):
    try:
        await board._converse()
    except wifi.LINK_ERRORS:
        pass


async def visit(board):
    board.identity.network = ""
    board.visits = [node.Visit(board, ("kiosk", 80))]
    try:
        await board.visits[0].task
    except asyncio.CancelledError:  # It has been adopted by another network.
        pass
    board._show()


async def main():
    machine.Pin.value = lambda *_: 1  # The pretend board's own would read stdin.
    kinds = {"panel": panel.Panel, "effects": effects.Board, "node": node.Node, "mdns": dict}
    board = kinds[fuzz_config.PART]()

    async def connect(*_):
        return (Kiosk(data),) * 2

    wifi.connect = wifi.dial = connect
    while line := sys.stdin.readline():
        data = bytes.fromhex(line.strip())
        try:
            if fuzz_config.PART == "mdns":
                mdns.read_answer(data)
            else:
                await (visit if fuzz_config.PART == "node" else converse)(board)
        except Exception as error:
            sys.print_exception(error)
            board = kinds[fuzz_config.PART]()
        print("\0")


asyncio.run(main())
