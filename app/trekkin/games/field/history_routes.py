"""The referee's history on the web port. It is read from the disk, and never held whole."""

import asyncio
import sqlite3
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from functools import partial

import msgspec
from aiohttp import web

from trekkin.games.field import exports, history
from trekkin.games.field.history import Summary
from trekkin.games.field.replay import Replay
from trekkin.games.field.rules.events import Start
from trekkin.games.field.service import FieldService
from trekkin.web import downloads
from trekkin.web.guards import answer, refusal

_Render = Callable[[Replay], Generator[bytes, None, None]]
_AT_ONCE = 2
"""More long games would need too much memory, and take the threads that saving needs."""


def for_referee(service: FieldService) -> list[web.RouteDef]:
    past = _History(service)
    return [
        web.get("/games", past.list_games),
        web.get("/games/{game}", past.send_report),
        web.get("/games/{game}/timeline.{kind:csv|json}", past.send_export),
    ]


class _History:
    def __init__(self, service: FieldService) -> None:
        self._service = service
        self._tables = service.session.tables
        self._turns = asyncio.Semaphore(_AT_ONCE)

    async def list_games(self, request: web.Request) -> web.Response:
        await self._service.storage.save()
        with _refusing_if_unreadable():
            games = await self._tables.read(history.read_summaries, list[Summary]())
        games = [self._as_of_now(summary) for summary in games]
        return answer({"games": games, "timezone": self._service.venue.timezone})

    async def send_report(self, request: web.Request) -> web.Response:
        summary, start = await self._find(request)

        def report(database: sqlite3.Connection) -> bytes:
            view, chart, _, _ = Replay(database, summary, start).report()
            return msgspec.json.encode({"started": summary.started, "view": view, "chart": chart})

        async with self._turns:
            with _refusing_if_unreadable():
                return web.json_response(body=await self._tables.read(report, b"{}"))

    async def send_export(self, request: web.Request) -> web.StreamResponse:
        summary, start = await self._find(request)
        venue, kind = self._service.venue, request.match_info["kind"]
        render: _Render = exports.as_json
        content_type = "application/json"
        if kind == "csv":
            render, content_type = (
                partial(exports.as_csv, zone=venue.zone),
                "text/csv; charset=utf-8",
            )

        def chunks() -> Generator[bytes, None, None]:
            with _refusing_if_unreadable(), self._tables.reading() as database:
                yield from render(Replay(database, summary, start))

        name = downloads.file_name(venue, f"field {summary.game}", summary.started / 1000, kind)
        async with self._turns:
            return await downloads.send(request, name, content_type, chunks())

    async def _find(self, request: web.Request) -> tuple[Summary, Start]:
        await self._service.storage.save()
        with _refusing_if_unreadable():
            read = partial(history.read_opening, game=request.match_info["game"])
            opening = await self._tables.read(read, None)
        if not opening:
            raise refusal(web.HTTPNotFound, "There is no such game.")
        return self._as_of_now(opening[0]), opening[1]

    def _as_of_now(self, summary: Summary) -> Summary:
        """Only the newest game's result can still change."""
        hub = self._service.hub
        is_newest = bool(hub.play.game and hub.play.game.summary.game == summary.game)
        return msgspec.structs.replace(
            summary,
            ending=summary.ending or ("late-press" if summary.revised else None),
            awaited=summary.awaited if is_newest and summary.phase == "over" else [],
            until=hub.time.now() if is_newest and summary.phase == "running" else summary.until,
        )


@contextmanager
def _refusing_if_unreadable() -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise refusal(web.HTTPServiceUnavailable, f"Cannot read past games: {error}.") from None
