"""Runs under MicroPython. It gives each input, in lines of hex, to the firmware as a kiosk's."""

# ruff: noqa: SIM105

import asyncio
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
        self._data = data

    async def readexactly(self, size):
        if not 0 <= size <= len(self._data):
            raise EOFError
        taken, self._data = self._data[:size], self._data[size:]
        return bytes(taken)

    async def readline(self):
        ends = (at + 1 for at, byte in enumerate(self._data) if byte == 10)
        return await self.readexactly(next(ends, len(self._data)))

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
    node._TLS = False  # The inputs are what a kiosk would say inside it.
    board.visits = [node.Visit(board, ("kiosk", 80))]
    try:
        await board.visits[0].task
    except asyncio.CancelledError:  # It has been adopted by another network.
        pass
    board._show()


def inputs():
    """Into one buffer, since the board's small heap soon has no room for another."""
    room, size = memoryview(bytearray(fuzz_config.LONGEST)), 0
    while line := sys.stdin.readline():
        if line == ".\n":
            yield room[:size]
            size = 0
        else:
            piece = bytes.fromhex(line.strip())
            room[size : size + len(piece)] = piece
            size += len(piece)


async def main():
    machine.Pin.value = lambda *_: 1  # The pretend board's own would read stdin.
    kinds = {"panel": panel.Panel, "effects": effects.Board, "node": node.Node, "mdns": dict}
    board = kinds[fuzz_config.PART]()

    async def connect(*_):
        return (Kiosk(data),) * 2

    wifi.connect = wifi.dial = connect
    for data in inputs():
        try:
            if fuzz_config.PART == "mdns":
                mdns.read_answer(bytes(data))
            else:
                await (visit if fuzz_config.PART == "node" else converse)(board)
        except Exception as error:
            sys.print_exception(error)
            board = kinds[fuzz_config.PART]()
        print("\0")


asyncio.run(main())
