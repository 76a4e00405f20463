"""The pages' files. Each is read and packed once, when it is first asked for."""

import asyncio
import gzip
import re
import zlib
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from aiohttp import web

from trekkin.core import emblems, palette
from trekkin.core.game import GameEntry

_STATIC = Path(__file__).with_name("static")
_KINDS = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".json": "application/json",
    ".woff": "font/woff",
}
_LOOSE = (".css", ".js", ".json", ".svg", ".woff")
_JSDOC = re.compile(rb"^ */\*\*(?:(?!\*/).)*\*/$", re.MULTILINE | re.DOTALL)

_Source = Callable[[], Awaitable[bytes]]


class _File:
    def __init__(self, name: str, source: _Source) -> None:
        self._kind = _KINDS[Path(name).suffix]
        self._source = source
        self._making = asyncio.Lock()
        self._packed = b""

    async def serve(self, request: web.Request) -> web.Response:
        async with self._making:
            if not self._packed:
                self._packed = await asyncio.to_thread(gzip.compress, await self._source(), mtime=0)
        tag = f'W/"{zlib.crc32(self._packed):x}"'
        headers = {"ETag": tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == tag:
            return web.Response(status=304, headers=headers)
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            body, headers["Content-Encoding"] = self._packed, "gzip"
        else:
            body = gzip.decompress(self._packed)
        return web.Response(body=body, content_type=self._kind, headers=headers)


def page(name: str) -> Callable[[web.Request], Awaitable[web.Response]]:
    return _File(name, _reader(_STATIC / name)).serve


def routes(games: Iterable[GameEntry]) -> list[web.RouteDef]:
    sources = {"/static/palette.css": _palette, **_folder("/static", _STATIC)}
    for game in games:
        package = find_spec(game.phone_files)
        assert package
        sources |= _folder(f"/games/{game.name}", Path(package.origin or "").parent)
    files = [web.get(url, _File(url, source).serve) for url, source in sources.items()]
    return [*files, web.get("/emblem.svg", _emblem)]


async def _emblem(request: web.Request) -> web.Response:
    picture = emblems.svg(emblems.emblem_of(request.query.get("of", "")))
    headers = {"Cache-Control": "max-age=3600"}
    return web.Response(text=picture, content_type=_KINDS[".svg"], headers=headers)


def _folder(url: str, folder: Path) -> dict[str, _Source]:
    paths = (path for path in folder.rglob("*") if path.suffix in _LOOSE)
    return {f"{url}/{path.relative_to(folder)}": _reader(path) for path in paths}


def _reader(path: Path) -> _Source:
    return partial(asyncio.to_thread, _read, path)


def _read(path: Path) -> bytes:
    """A script goes without its JSDoc. It keeps its line numbers, for a browser's errors."""
    body = path.read_bytes()
    if path.suffix != ".js":
        return body
    return _JSDOC.sub(lambda found: b"\n" * found[0].count(b"\n"), body)


async def _palette() -> bytes:
    named = vars(palette).items()
    colours = {name.lower(): each for name, each in named if isinstance(each, int)}
    colours |= {f"seat-{seat}": each for seat, each in enumerate(palette.SEATS)}
    rules = "".join(f"--{name}:#{colour:06x};" for name, colour in colours.items())
    return f":root{{{rules}}}".encode()
