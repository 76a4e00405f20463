"""The operator's API: plays, spreadsheets and backups."""

import asyncio
import sqlite3
from collections.abc import Callable
from tempfile import TemporaryFile
from typing import TypeVar
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import msgspec
from aiohttp import web

from trekkin.staff import backups, spreadsheet
from trekkin.staff.desk import Desk
from trekkin.store import backup, plays
from trekkin.web.door import be_patient
from trekkin.web.guards import answer, refusal

_CHUNK_BYTES = 262_144

Row = TypeVar("Row")


class _PlaysQuery(msgspec.Struct):
    by: plays.Period = "day"
    zone: str = "UTC"


def routes(desk: Desk) -> list[web.RouteDef]:
    files = _Files(desk)
    return [
        web.get("/plays", files.plays_json),
        web.get("/plays.csv", files.plays_csv),
        web.get("/controls.csv", files.controls_csv),
        web.get("/backup", files.back_up),
        web.post("/restore", files.restore),
    ]


class _Files:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    async def plays_json(self, request: web.Request) -> web.Response:
        return answer({"plays": await self._plays(request)})

    async def plays_csv(self, request: web.Request) -> web.Response:
        body = await asyncio.to_thread(spreadsheet.render, plays.Plays, await self._plays(request))
        return web.Response(body=body, headers=download_headers("trekkin-plays.csv", "text/csv"))

    async def controls_csv(self, request: web.Request) -> web.Response:
        totals = await self._ask(plays.control_totals)
        body = await asyncio.to_thread(spreadsheet.render, plays.ControlTotal, totals)
        return web.Response(body=body, headers=download_headers("trekkin-controls.csv", "text/csv"))

    async def back_up(self, request: web.Request) -> web.StreamResponse:
        be_patient(request.transport)
        with TemporaryFile(dir=self._desk.host.data_dir) as archive:
            await backups.back_up(self._desk, archive)
            headers = download_headers("trekkin-backup.tar.gz", "application/gzip")
            response = web.StreamResponse(headers=headers)
            response.content_length = archive.tell()
            archive.seek(0)
            await response.prepare(request)
            while chunk := await asyncio.to_thread(archive.read, _CHUNK_BYTES):
                await response.write(chunk)
        return response

    async def restore(self, request: web.Request) -> web.Response:
        self._desk.insist_on_no_game()
        if (request.content_length or backup.MAX_BYTES + 1) > backup.MAX_BYTES:
            why = f"Send the backup as the body, with its length, of at most {backup.MAX_BYTES:,}."
            raise refusal(web.HTTPBadRequest, why)
        be_patient(request.transport)
        with TemporaryFile(dir=self._desk.host.data_dir) as archive:
            async for chunk in request.content.iter_chunked(_CHUNK_BYTES):
                await asyncio.to_thread(archive.write, chunk)
            archive.seek(0)
            return answer({"restored": await backups.restore(self._desk, archive)})

    async def _plays(self, request: web.Request) -> list[plays.Plays]:
        query = msgspec.convert(dict(request.query), _PlaysQuery)
        try:
            zone = await asyncio.to_thread(ZoneInfo, query.zone)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise refusal(web.HTTPBadRequest, "zone must be a name such as Europe/Paris.") from None
        return await self._ask(lambda database: plays.count(database, query.by, zone))

    async def _ask(self, question: Callable[[sqlite3.Connection], list[Row]]) -> list[Row]:
        def ask() -> list[Row]:
            with self._desk.host.database.opened() as database:
                return question(database)

        await self._desk.host.save()
        return await asyncio.to_thread(ask)


def download_headers(name: str, kind: str) -> dict[str, str]:
    return {"Content-Type": kind, "Content-Disposition": f'attachment; filename="{name}"'}
