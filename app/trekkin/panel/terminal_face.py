"""Draws the terminal panel."""

import curses
import math
import textwrap
from collections.abc import Sequence
from contextlib import suppress
from enum import IntEnum
from typing import NamedTuple

from trekkin.panel.client import PanelClient
from trekkin.panel.gadgets import Gadget, Kind

LINES, WIDEST = 24, 78
_CELL = 11
_NAME_WIDTH = 19


class Key(NamedTuple):
    letter: str
    position: str | None
    """None flips a toggle."""


class _Ink(IntEnum):
    CYAN = curses.COLOR_CYAN
    PINK = curses.COLOR_MAGENTA
    GREEN = curses.COLOR_GREEN
    AMBER = curses.COLOR_YELLOW
    RED = curses.COLOR_RED


class Face:
    def __init__(self, window: curses.window) -> None:
        self._window = window
        self._left = self._top = 0
        self._width = WIDEST
        self._targets: dict[tuple[int, int], str] = {}
        with suppress(curses.error):  # A plain terminal lacks colour or a hidden cursor.
            curses.curs_set(0)
            curses.use_default_colors()
            for ink in _Ink:
                curses.init_pair(ink, ink, -1)

    def key_at(self, row: int, column: int) -> str:
        return self._targets.get((row, column), "")

    def draw(
        self, client: PanelClient, rows: Sequence[tuple[Gadget, list[Key]]], radio: Sequence[str]
    ) -> None:
        lines, columns = self._window.getmaxyx()
        self._width = min(columns, WIDEST)
        self._left, self._top = (columns - self._width) // 2, max(0, (lines - LINES) // 2)
        self._window.erase()
        self._targets.clear()
        # A small terminal loses the space between the controls, and then their right-hand end.
        spacing = 2 if lines >= LINES else 1
        self._heading(client)
        self._order(client)
        for age, status in enumerate(reversed(radio)):
            style = _style(_Ink.AMBER) | curses.A_BOLD if age == 0 else curses.A_DIM
            self._put(7 + age, 1, f"» {status}", style)
        for index, (gadget, keys) in enumerate(rows):
            state = client.controls[gadget.spec.id].state
            self._gadget(11 + index * spacing, gadget, keys, state)
        footer = 11 + len(rows) * spacing
        self._put(footer, 1, " R ", _style(_Ink.PINK) | curses.A_REVERSE, key="R")
        self._put(footer, 4, " robot crewmate", _style(_Ink.PINK), key="R")
        self._put(footer, 22, "Not your control? Shout it!", curses.A_DIM)
        self._put(footer, self._width - 10, "Esc quits", curses.A_DIM)
        self._window.refresh()

    def _heading(self, client: PanelClient) -> None:
        self._put(0, 1, "T R E K K I N '", _style(_Ink.PINK) | curses.A_BOLD)
        if (hull := client.readings.integrity) is not None:
            ink = _Ink.GREEN if hull > 40 else _Ink.AMBER if hull > 20 else _Ink.RED
            self._put(0, self._width - 21, f"HULL {_bar(hull, 10)} {hull:3}%", _style(ink))

    def _order(self, client: PanelClient) -> None:
        readings, inner = client.readings, self._width - 2
        frame = _style(_Ink.CYAN if readings.connected else _Ink.RED)
        self._put(1, 0, f"╭{'─' * inner}╮", frame)
        for row in range(2, 6):
            self._put(row, 0, f"│{' ' * inner}│", frame)
        self._put(6, 0, f"╰{'─' * inner}╯", frame)
        if readings.connected:
            lines = textwrap.wrap(readings.display, max(1, inner - 4), max_lines=3, placeholder="…")
            ink = _Ink.CYAN if readings.progress > 30 else _Ink.RED
            if readings.progress:
                self._put(5, 3, _bar(readings.progress, inner - 4), _style(ink))
        else:
            lines = [f"Looking for Trekkin' at {client.host}:{client.port}", readings.trouble]
        for row, line in enumerate(lines, start=3 if len(lines) < 3 else 2):
            self._put(row, max(1, (self._width - len(line)) // 2), line, curses.A_BOLD)

    def _gadget(self, row: int, gadget: Gadget, keys: list[Key], state: str) -> None:
        self._put(row, 1, gadget.name, _style(_Ink.CYAN) | curses.A_BOLD)
        for index, (letter, position) in enumerate(keys):
            column = _NAME_WIDTH + 1 + index * _CELL
            if gadget.kind is Kind.TOGGLE:
                lit = state == gadget.positions[-1]
                text = f" ━━● {state} " if lit else f" ○━━ {state} "
            else:
                lit = state == position
                text = f" {position}! " if gadget.kind is Kind.BUTTON else f" {position} "
            style = _style(_Ink.GREEN) | curses.A_REVERSE | curses.A_BOLD if lit else 0
            self._put(row, column, f"[{letter}]", _style(_Ink.AMBER), key=letter)
            self._put(row, column + 3, text, style, key=letter)

    def _put(self, row: int, column: int, text: str, style: int, key: str = "") -> None:
        """Other people wrote the labels, so nothing in them may steer the terminal."""
        text = "".join(character if character.isprintable() else " " for character in text)
        text = text.encode(self._window.encoding, "replace").decode(self._window.encoding)
        text = text[: max(0, self._width - column)]
        row, column = row + self._top, column + self._left
        with suppress(curses.error):  # It is off the edge of a small terminal.
            self._window.addstr(row, column, text, style)
        if key:
            self._targets.update({(row, column + offset): key for offset in range(len(text))})


def _style(ink: _Ink) -> int:
    return curses.color_pair(ink) if curses.has_colors() else 0


def _bar(percent: int, width: int) -> str:
    filled = math.ceil(width * percent / 100)
    return "█" * filled + "░" * (width - filled)
