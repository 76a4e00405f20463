"""The operator's API: plays, spreadsheets and backups."""

import asyncio
import io
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import TypeVar
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import msgspec
from aiohttp import StreamReader, web
from msgspec.structs import astuple

from trekkin.operator import backups, spreadsheet
from trekkin.operator.commands import OperatorCommands
from trekkin.settings import schema
from trekkin.store import plays
from trekkin.web import downloads
from trekkin.web.connections import be_patient
from trekkin.web.guards import answer, refusal

_CHUNK_BYTES = 262_144

Row = TypeVar("Row")


class _PlaysQuery(msgspec.Struct):
    by: plays.Period = "day"
    zone: str = ""


def routes(commands: OperatorCommands) -> list[web.RouteDef]:
    files = _Files(commands)
    return [
        web.get("/plays", files.plays_json),
        web.get("/plays.csv", files.plays_csv),
        web.get("/controls.csv", files.controls_csv),
        web.get("/backup", files.back_up),
        web.post("/restore", files.restore),
    ]


class _Files:
    def __init__(self, commands: OperatorCommands) -> None:
        self._commands = commands
        self._host = commands.host

    async def plays_json(self, request: web.Request) -> web.Response:
        rows, _, zone = await self._plays(request)
        return answer(
            {
                "plays": rows,
                "zone": zone.key,
                "zone_is_set": bool(
                    self._commands.live_settings.settings.of(schema.Kiosk).timezone
                ),
                "today": datetime.fromtimestamp(self._host.rounds.clock.now().unix_s, zone).date(),
            }
        )

    async def plays_csv(self, request: web.Request) -> web.StreamResponse:
        rows, period, zone = await self._plays(request)
        headings = (*plays.Plays.__struct_fields__, "date", "hour", "timezone")
        cells = ((*astuple(row), *row.date_and_hour, zone.key) for row in rows)
        return await self._send_csv(request, f"plays by {period}", headings, cells)

    async def controls_csv(self, request: web.Request) -> web.StreamResponse:
        cells = map(astuple, await self._ask(request, plays.control_totals))
        return await self._send_csv(
            request, "controls", plays.ControlTotal.__struct_fields__, cells
        )

    async def back_up(self, request: web.Request) -> web.StreamResponse:
        await self._host.save()
        chunks = backups.backup_chunks(self._host.data_dir)
        name = self._file_name("backup", "tar.gz")
        return await downloads.send(request, name, "application/gzip", chunks)

    async def restore(self, request: web.Request) -> web.Response:
        self._commands.insist_on_no_game()
        be_patient(request.transport)
        upload: io.BufferedReader = io.BufferedReader(_Upload(request.content), _CHUNK_BYTES)
        unpacked = await backups.restore(self._commands, upload)
        return answer({"restored": unpacked.names, "warnings": unpacked.warnings})

    async def _plays(self, request: web.Request) -> tuple[list[plays.Plays], str, ZoneInfo]:
        query = msgspec.convert(dict(request.query), _PlaysQuery)
        try:
            zone = await asyncio.to_thread(ZoneInfo, query.zone or self._host.venue.timezone)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise refusal(web.HTTPBadRequest, "zone must be a name such as Europe/Paris.") from None
        rows = await self._ask(request, lambda database: plays.count(database, query.by, zone))
        return rows, query.by, zone

    async def _ask(
        self, request: web.Request, question: Callable[[sqlite3.Connection], list[Row]]
    ) -> list[Row]:
        be_patient(request.transport)
        await self._host.rounds.write_queue.settle()
        return await asyncio.to_thread(self._host.database.read, question)

    async def _send_csv(
        self,
        request: web.Request,
        what: str,
        headings: Sequence[str],
        rows: Iterable[Sequence[object]],
    ) -> web.StreamResponse:
        chunks = spreadsheet.chunks(headings, rows)
        return await downloads.send(request, self._file_name(what, "csv"), "text/csv", chunks)

    def _file_name(self, what: str, suffix: str) -> str:
        now = self._host.rounds.clock.now()
        return downloads.file_name(
            self._host.venue, what, None if now.is_guess else now.unix_s, suffix
        )


class _Upload(io.RawIOBase):
    """A request's body as a file, for a thread to read while it arrives."""

    def __init__(self, body: StreamReader) -> None:
        self._body = body
        self._loop = asyncio.get_running_loop()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = asyncio.run_coroutine_threadsafe(self._body.read(len(buffer)), self._loop).result()
        buffer[: len(data)] = data
        return len(data)
